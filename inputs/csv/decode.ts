import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { UserError } from '../../common/errors.js';
import { lineAt } from '../../common/text.js';

/** Decodes UTF-8, or UTF-16 that has a byte order mark. Any other encoding could only be guessed, so it is refused. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const encoding = encodingOf(bytes);
  const refusal = (line: number): UserError =>
    new UserError(
      `${name}:${line}: this is not UTF-8 text. Save the file as UTF-8, or as "CSV UTF-8" in a spreadsheet.`,
    );
  // English in UTF-16 is also valid UTF-8, with a zero beside each letter.
  if (bytes.subarray(0, 2).includes(0)) throw refusal(1);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    throw refusal(lineAt(text, text.indexOf('\ufffd')));
  }
}

export function isUtf16(bytes: Uint8Array): boolean {
  return encodingOf(bytes) !== 'utf-8';
}

export function encodingOf(bytes: Uint8Array): string {
  return getBOMEncoding(bytes) ?? 'utf-8';
}
