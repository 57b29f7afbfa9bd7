import { examineFunction } from './functions.js';
import { traitsOf } from './hidden.js';
import { PREFIX } from './names.js';
import { partsOfProxy } from './proxies.js';
import { Variable } from './variable.js';

/**
 * What a closure, a generator or an instance holds beside its properties, under the names that its author wrote.
 * This is for people: the inspector, the paths in refusals, and `rcade check`.
 */
export function hiddenContentsOf(holder: object): [name: string, value: unknown][] {
  return entriesOf(holder).flatMap(([name, value]): [string, unknown][] => {
    if (name.startsWith(PREFIX)) return [];
    if (!(value instanceof Variable)) return [[name, value]];
    return value.pending ? [] : [[name, value.value]];
  });
}

function entriesOf(holder: object): [string, unknown][] {
  const [target, handler] = partsOfProxy(holder) ?? [];
  if (target) return Object.entries({ target, handler });
  if (typeof holder === 'function') {
    const info = examineFunction(holder);
    return info.kind === 'closure' ? info.values.map((value, index) => [info.recipe.names[index]!, value]) : [];
  }
  const { contents, hidden } = traitsOf(Object.getPrototypeOf(holder)) ?? {};
  if (contents) return contents(holder as never);
  return hidden?.read(holder)?.map((value, index) => [hidden.names[index]!, value]) ?? [];
}
