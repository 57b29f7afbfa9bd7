import { normalized } from '../../helpers/art.js';
import { lazyFont, small } from './built-in-fonts.js';
import type { Font, Glyph } from './font.js';
import { latinGlyph } from './latin.js';

/** The characters that each key can stand in for. Unicode does not decompose these into a letter and an accent. */
// biome-ignore format: a table
const LOOKALIKES = {
  O: 'Ø', o: 'øº', D: 'ĐÐ', d: 'đð', H: 'Ħ', h: 'ħ', L: 'ŁĿ', l: 'łŀ', T: 'Ŧ', t: 'ŧ', N: 'Ŋ', n: 'ŋŉ', k: 'ĸ', a: 'ª',
  x: '×', "'": '‘’‛′´ʼ', ',': '‚', '"': '“”„‟″«»', '<': '‹', '>': '›', '-': '‐‑‒–—―−\u00ad', '.': '…·•', '/': '⁄',
};

/** What `small` has beyond ASCII. It has no room for accents. */
const smallLatin = lazyFont(3, {
  '¡¿ßÆÞ…°€£': `
.#. .#. .#. .## #.. ... .#. .## .##
... ... #.# ##. ##. ... #.# ##. .#.
.#. .#. ##. ### #.# ... .#. #.. ###
.#. #.. #.# ##. ##. ... ... ##. .#.
.#. .## ##. #.# #.. #.# ... .## ###
`,
});

/** The glyph that a font draws for a letter: its own, that of the other case, or else that of the letter without accents. */
export function findGlyph(font: Font, letter: string): Glyph | undefined {
  const { glyphs } = font;
  const find = (name: string): Glyph | undefined =>
    glyphs[name] ?? extraGlyph(font, name) ?? glyphs[name.toUpperCase()] ?? glyphs[name.toLowerCase()];
  return find(letter) ?? find(normalized(letter)) ?? glyphs[`${letter}\ufe0f`] ?? find(simplified(letter));
}

/** Drops soft hyphens, zero-width spaces and the like, for which a font may have a placeholder or nothing. */
export function visibleLetters({ glyphs }: Font, letters: readonly string[]): string[] {
  const visible = (letter: string): string =>
    letter <= '~' && letter.length === 1 ? letter : letter.replace(/\p{Default_Ignorable_Code_Point}+$/u, '');
  // A flag or a heart may end in such a character.
  return letters.filter(visible).map((letter) => (letter in glyphs ? letter : visible(letter)));
}

/** A built-in font's glyph beyond ASCII. A font that was made from a built-in one gets these too. */
function extraGlyph(font: Font, letter: string): Glyph | undefined {
  if (font.glyphs.A !== small().glyphs.A) return latinGlyph(font, letter);
  const { glyphs } = smallLatin();
  return glyphs[letter] ?? glyphs[letter.toUpperCase()];
}

/** Only Latin letters lose their marks, since ≠ without its stroke, or й without its breve, means something else. */
function simplified(letter: string): string {
  if (letter.trim() === '') return ' ';
  const [base = ''] = letter.normalize('NFD');
  if (/[a-z]/i.test(base)) return base;
  return Object.entries(LOOKALIKES).find(([, others]) => others.includes(base))?.[0] ?? letter;
}
