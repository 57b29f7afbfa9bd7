import { type AnyFunction, functionsOf, localClassRefusal, named, refuse, share, type Uses } from './functions.js';
import { markCompiled, setTraits } from './hidden.js';
import { type Captured, noteCaptures } from './prototypes.js';
import { running } from './running.js';

/** How a class that is not at the top level of its module depends on the function around it. */
export interface LocalClass {
  readonly place: string;
  /** The local variables that it uses. */
  readonly captured: readonly Captured[];
  /** One of those variables whose value changes. */
  readonly changing?: string;
}

/** Every class calls this first thing, when it has its methods and nothing else. */
export function defineClass(target: AnyFunction, name?: string, uses?: Uses, local?: LocalClass): void {
  markCompiled(named(target, name).prototype);
  const methods = [...functionsOf(target), ...functionsOf(target.prototype)];
  if (!local || !running.inGame) {
    share(target, name, uses);
    for (const method of methods) share(method, undefined, uses, target);
    return;
  }
  const ofClass = `a class that was made at ${local.place} while the game ran`;
  const advice = 'Move the class to the top level, and pass it what it needs.';
  for (const method of methods) {
    if (local.captured.length > 0) refuse(method, `is a method of ${ofClass}, which cannot be restored. ${advice}`);
    else share(method);
  }
  refuse(target, localClassRefusal(local.place));
  noteCaptures(target.prototype, local.place, local.captured);
  if (local.changing) {
    const refusal = `is an instance of ${ofClass}, whose variable "${local.changing}" cannot be restored. ${advice}`;
    setTraits(target.prototype, { refusal });
  }
}

/** Stands for `super` in a function that was moved out of its method. */
export function superOf(home: object): object {
  return new Proxy(home, {
    get: (_, key, self) => Reflect.get(Object.getPrototypeOf(home), key, self),
    set: (_, key, value, self) => Reflect.set(Object.getPrototypeOf(home), key, value, self),
  });
}

/** Converts a computed key once, so that it can name both a property and the function in it. */
export function keyOf(value: unknown): PropertyKey {
  return Reflect.ownKeys({ [value as PropertyKey]: 0 })[0]!;
}
