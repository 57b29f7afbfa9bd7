import { render } from 'rcade';
import { expect, test } from 'vitest';
import { wrapLetters } from '../../../../engine/render/text/line-breaks.js';

const wrapped = (text, limit) =>
  wrapLetters([...text], limit, (letters) => letters.length).map((line) => line.join(''));

test.each([
  ['山|川。|森|「海」|空', 'ideographs and their punctuation'],
  ['キャッ|トー|だ！', 'small kana and long vowels'],
  ['山|rcade|山|100％|山|￥50', 'words and numbers among ideographs'],
  ['山|“川”|森', 'quotation marks among ideographs'],
  ['well-|known|—|so/|so', 'dashes and slashes'],
  ['3-1,000.5/2', 'numbers'],
  ['a\u00a0b\u2011c\u2060山\u2060山', 'glue'],
  ['a\u200b|b', 'a zero-width space'],
  ['😀|😀', 'emoji'],
])('%s shows where lines may break around %s', (text) => {
  expect(wrapped(text.replaceAll('|', ''), 1).join('|')).toBe(text);
});

test.each([
  ['山 山山山山山', 4, ['山 山山', '山山山']],
  ['山山山山。山', 4, ['山山山', '山。山']],
  ['Quoi ? ( oui ) -x .5', 1, ['Quoi ?', '( oui )', '-x', '.5']],
  ['a water\u00adfall', 8, ['a water-', 'fall']],
  ['a water\u00adfall', 7, ['a', 'water-', 'fall']],
  ['  a   b ', 4, ['  a', 'b ']],
  ['', 4, ['']],
])('%j fills lines of %i', (text, limit, lines) => {
  expect(wrapped(text, limit)).toEqual(lines);
});

test('Chinese wraps in a fixed-width font', () => {
  const font = render.makeFont('## #.', '山。', { width: 2 });
  expect(render.text('山山山山。山', font, { wrap: 12 })).toEqual(render.text('山山山\n山。山', font));
});

test('invisible characters take no room, and other line ends end lines', () => {
  expect(render.text('\ufeffa\u200bb\u00adc\u2060d\u200ce\u2028f')).toEqual(render.text('abcde\nf'));
});
