import { type AnyFunction, closure, Site } from './functions.js';

const nativeBind = Function.prototype.bind;

/** By the number of arguments to `bind`. */
const sites: Site[] = [];

/** `target.bind(a, b)` is compiled to `bindOf(target)(a, b)`, which makes a closure over `target`, `a` and `b`. */
export function bindOf(
  target: { bind: AnyFunction },
  isOptional = false,
): ((...given: unknown[]) => unknown) | undefined {
  if (isOptional && (target === undefined || target === null)) return undefined;
  const { bind } = target;
  if (bind !== nativeBind) return (...given) => Reflect.apply(bind, target, given);
  return (...given) => closure(boundSite(given.length), [target, ...given]);
}

/** The site of every function that `bind` makes from this many arguments. */
export function boundSite(count: number): Site {
  sites[count] ??= new Site(
    (inner: AnyFunction, ...values: unknown[]) => Reflect.apply(nativeBind, inner, values),
    ['function', ...Array.from({ length: count }, (_, index) => (index === 0 ? 'this' : `argument ${index}`))],
  );
  return sites[count];
}
