// A function that is only handed to a method which calls it at once cannot reach the RAM, so it is left alone for speed.

const ARRAY_METHODS =
  'forEach|map|flatMap|filter|some|every|find|findIndex|findLast|findLastIndex|reduce|reduceRight|sort';

/** What may define a method: `map(`, `map =`, `"map"`, or `map:` unless data follows it. */
const DEFINITION = new RegExp(
  `(?<![.\\w$])(${ARRAY_METHODS})\\s*(?:\\(|:(?!\\s*[[{\\d"']))|\\b(${ARRAY_METHODS})(?:\\s*=[^=]|["'\`])`,
  'g',
);

/** In a bundle, the name `box` always means the engine's. */
const ENGINE_METHODS = ['box.move'];

/**
 * A method is brief if it calls its callback at once and does not keep it. This returns the names of those methods,
 * except for any name that the program may also give to a method of its own.
 */
export function briefMethodsOf(program: string): string[] {
  const defined = new Set(Array.from(program.matchAll(DEFINITION), (match) => match[1] ?? match[2]));
  return [...ENGINE_METHODS, ...ARRAY_METHODS.split('|').filter((name) => !defined.has(name))];
}
