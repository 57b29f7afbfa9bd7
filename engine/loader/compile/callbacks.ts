// A function that is only handed to an array method cannot reach the RAM, and is left alone for the sake of speed.

const ARRAY_METHODS =
  'forEach|map|flatMap|filter|some|every|find|findIndex|findLast|findLastIndex|reduce|reduceRight|sort';

/** A name where it may be the name of a method that is being defined: `map(`, `map:`, `.map =` or `"map"`. */
const DEFINITION = new RegExp(`(?<![.\\w$])(${ARRAY_METHODS})\\s*[(:]|\\b(${ARRAY_METHODS})(?:\\s*=[^=]|["'\`])`, 'g');

/** The array methods that do not keep their callback, less any name that a program may also give a method of its own. */
export function briefMethodsOf(program: string): string[] {
  const defined = new Set(Array.from(program.matchAll(DEFINITION), (match) => match[1] ?? match[2]));
  return ARRAY_METHODS.split('|').filter((name) => !defined.has(name));
}
