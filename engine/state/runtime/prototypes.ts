// Snapshots share an object's prototype, and with it the methods. If the game made those methods, they go on using the
// variables and objects that they captured then, which a restore may have replaced.
import { hiddenContentsOf } from './contents.js';
import { functionsOf, siteOf } from './functions.js';
import { Variable } from './variable.js';

export type Captured = readonly [name: string, read: () => unknown];

interface Methods {
  readonly place: string | undefined;
  readonly captured: readonly Captured[];
  /** One of the captured variables that the methods assign to. */
  readonly assigns?: string;
}

const localClasses = new WeakMap<object, Methods>();

export function noteCaptures(prototype: object, place: string, captured: readonly Captured[]): void {
  localClasses.set(prototype, { place, captured });
}

/** Returns the refusal for an instance, if there is one. `isCopied` tells whether the snapshot copies an object. */
export type StaleCheck = (isCopied: (value: object) => boolean) => string | undefined;

/** Returns undefined, as it does for nearly every prototype, if no restore can leave its methods out of date. */
export function staleCheckOf(prototype: object | null): StaleCheck | undefined {
  const chain: [owner: object, methods: Methods][] = [];
  for (let at = prototype; at && at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    for (const methods of methodsOf(at)) if (methods.captured.length > 0) chain.push([at, methods]);
  }
  if (chain.length === 0) return undefined;
  return (isCopied) => {
    for (const [owner, { place, captured, assigns }] of chain) {
      const stale = assigns ?? captured.find(([, read]) => isObjectAnd(isCopied, currentValue(read)))?.[0];
      if (!stale || isCopied(owner)) continue;
      return (
        `inherits a method that was made${place ? ` at ${place}` : ''} while the game ran, ` +
        `and its variable "${stale}" cannot be restored. Move the class to the top level, and pass it what it needs.`
      );
    }
    return undefined;
  };
}

function methodsOf(prototype: object): Methods[] {
  const ofClass = localClasses.get(prototype);
  if (ofClass) return [ofClass];
  return functionsOf(prototype).flatMap((method) => {
    const site = siteOf(method);
    const captured = site && hiddenContentsOf(method).map(([name, value]): Captured => [name, () => value]);
    return captured ? { place: site.place, assigns: site.assigns, captured } : [];
  });
}

function currentValue(read: () => unknown): unknown {
  try {
    const value = read();
    return value instanceof Variable ? value.value : value;
  } catch {
    // The variable's declaration has not run.
    return undefined;
  }
}

function isObjectAnd(test: (value: object) => boolean, value: unknown): boolean {
  return Object(value) === value && test(value as object);
}
