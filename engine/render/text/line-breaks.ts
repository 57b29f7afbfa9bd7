// The main rules of Unicode's line breaking algorithm (UAX #14). Its full tables would make every page larger, and
// Intl.Segmenter has no lines. Each pattern tests the first character of a letter.

/** Chinese, Japanese, Korean and emoji, between whose letters a line may break. */
const WIDE = /^[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uffdc\u{1f000}-\u{3ffff}]/u;
const OPENING = /^[\p{Ps}¡¿]/u;
const CLOSING = /^[\p{Pe}!?,.:;/、。，．！？｡､]/u;
/** No-break spaces and hyphens, and word joiners. */
const GLUE = /^[\xa0\u2007\u2011\u202f\u2060\ufeff]/;
/** What belongs to the letter before it, such as a small kana, a unit or a closing quotation mark. */
const SUFFIX =
  /^[-\xad‐–|\t\u3000"'’”»%‰°℃％…‥‼⁇-⁉：；・･〜゛゜々〻ゝゞヽヾーｰｧ-ｯﾞﾟぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ]/;
const PREFIX = /^[\p{Sc}+±№"'‘“«]/u;
/** A line may break after these in any script. */
const SEPARATOR = /^[-\xad‐–—|\t\u2000-\u200a\u3000/…]/;

const SOFT_HYPHEN = '\xad';
const ZERO_WIDTH_SPACE = '\u200b';

export type Measure = (letters: readonly string[]) => number;

/** Fills lines up to the width `limit`. A word that is wider than that gets a line of its own. */
export function wrapLetters(letters: readonly string[], limit: number, measure: Measure): string[][] {
  const lines: string[][] = [];
  let [start, end] = [0, 0];
  for (let next = 1; next <= letters.length; next++) {
    if (next < letters.length && !mayBreakBefore(letters, next)) continue;
    if (end > start && measure(ended(letters.slice(start, next))) > limit) {
      lines.push(ended(letters.slice(start, end)));
      start = end;
    }
    end = next;
  }
  const last = letters.slice(start);
  return [...lines, measure(last) > limit ? ended(last) : last];
}

/** At a break, spaces vanish and a soft hyphen shows. */
function ended(line: string[]): string[] {
  if (line.at(-1) === SOFT_HYPHEN) return [...line.slice(0, -1), '-'];
  while (line.at(-1) === ' ' || line.at(-1) === '\u3000') line.pop();
  return line;
}

function mayBreakBefore(letters: readonly string[], at: number): boolean {
  const after = letters[at]!;
  if (after === ' ' || after === ZERO_WIDTH_SPACE) return false;
  let last = at - 1;
  while (letters[last] === ' ') last--;
  const before = letters[last] ?? '';
  if (before === ZERO_WIDTH_SPACE) return true;
  if (OPENING.test(before)) return false;
  // After a space, punctuation stays behind as in French, unless it starts a word such as .5.
  if (last < at - 1) return !CLOSING.test(after) || (after <= '~' && /^[!-~]/.test(letters[at + 1] ?? ''));
  if (GLUE.test(before) || before.endsWith('\u200d') || GLUE.test(after)) return false;
  if (CLOSING.test(after) || SUFFIX.test(after) || PREFIX.test(before)) return false;
  // These are signs, or parts of a number, as in -x, 3-1 and 1/2.
  if (/^[-/]/.test(before) && (/^\d/.test(after) || (letters[last - 1] ?? ' ') === ' ')) return false;
  if (before === '—' || after === '—') return before !== after;
  return SEPARATOR.test(before) || WIDE.test(before) || WIDE.test(after);
}

/** Breaks a line between any two letters, if it is too wide. */
export function breakAnywhere(letters: readonly string[], limit: number, measure: Measure): string[][] {
  if (measure(letters) <= limit) return [[...letters]];
  const lines: string[][] = [[]];
  let width = 0;
  for (const letter of letters) {
    const advance = measure([letter]);
    if (width > 0 && advance > 0 && width + advance > limit) {
      lines.push([]);
      width = 0;
    }
    lines.at(-1)!.push(letter);
    width += advance;
  }
  return lines;
}
