/**
 * A flag, or a character with the accents, variation selectors, Hangul vowels and joined emoji that follow it. Game
 * code depends on this, so it does not use Intl.Segmenter, whose rules differ between JS engines.
 */
const GRAPHEME = /\p{RI}{2}|.(?:[\p{M}\p{EMod}\u1160-\u11ff\u{e0020}-\u{e007f}]|\u200c|\u200d\p{ExtPict}?)*/gsu;

/** Splits text into graphemes. One is split further only if `isKnown` rejects it and accepts each of its characters. */
export function lettersOf(text: string, isKnown: (letter: string) => boolean = () => true): string[] {
  // Compiling the pattern takes about 10 ms, which plain ASCII does not need.
  if (/^[ -~]*$/.test(text)) return [...text];
  return (text.match(GRAPHEME) ?? []).flatMap((letter) =>
    letter.length > 1 && !isKnown(letter) && [...letter].every(isKnown) ? [...letter] : letter,
  );
}

/** One spelling for a letter that can be typed in several ways, such as é as e and an accent, or ❤️ as ❤. */
export function normalized(letter: string): string {
  if (letter.length === 1 && letter <= '~') return letter;
  return letter.replace(/\ufe0e|\ufe0f/g, '').normalize();
}

/** Looks up each letter of text art, row by row. A blank first line is dropped, and rows are trimmed on the right. */
export function readArt(
  art: string | readonly string[],
  lookup: Readonly<Record<string, number>>,
  unknown: (letter: string, row: number) => number,
): number[][] {
  const entries = Object.entries(lookup);
  const values = new Map([...entries.map(([letter, value]) => [normalized(letter), value] as const), ...entries]);
  const lines = typeof art === 'string' ? linesOf(art.replace(/^[ \t]*\r?\n/, '')) : art;
  return lines.map((line, row) =>
    lettersOf(line.trimEnd(), (letter) => Object.hasOwn(lookup, letter)).map(
      (letter) => values.get(letter) ?? values.get(normalized(letter)) ?? unknown(letter, row),
    ),
  );
}

/** Splits text into lines. A newline at the very end does not start another line. */
export function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}
