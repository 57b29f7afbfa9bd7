import { expect, test } from 'vitest';
import { decodeText } from '../../../inputs/csv/decode.js';

test.each([
  ['Polish in Windows-1250', Buffer.from('timestamp,text\n0,a\n1,\xb3\xf3d\x9f\n', 'latin1'), 3],
  ['UTF-16 with no mark', Buffer.from('timestamp,text\n', 'utf16le'), 1],
  ['big-endian UTF-16 with no mark', Buffer.from('timestamp,text\n', 'utf16le').swap16(), 1],
])('%s is refused with its line, and not guessed', (_, bytes, line) => {
  expect(() => decodeText(bytes, 'f.csv')).toThrow(`f.csv:${line}: this is not UTF-8 text. Save the file as UTF-8`);
});

test('a replacement character that a player typed is kept', () => {
  expect(decodeText(Buffer.from('\ufeffa\ufffd'), 'f.csv')).toBe('a\ufffd');
});
