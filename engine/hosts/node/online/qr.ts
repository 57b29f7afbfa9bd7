import { renderUnicodeCompact } from 'uqr';
import { whyLinkIsLocal } from '../../../net/link.js';
import { fitLines } from '../../../play/display.js';
import { type LobbyText, plainLobby } from '../../../play/online-lobby.js';

/** The fewest columns that the lobby's text needs beside the code. */
const MIN_TEXT_COLUMNS = 30;
const GAP = '  ';

/** A link as lines of block characters. A link that no phone could open gets no code. */
export function qrCodeOf(link: string): string[] {
  return whyLinkIsLocal(link) ? [] : renderUnicodeCompact(link, { border: 2 }).split('\n');
}

/** Puts the QR code beside the seats, which is the only way that both fit 80 by 24 characters. */
export function lobbyWithQrCode(
  text: LobbyText,
  code: readonly string[],
  { columns, rows }: { readonly columns: number; readonly rows: number },
): string[] {
  if (code.length === 0) return plainLobby(text);
  const width = code[0]!.length;
  const summary = fitLines(text.summary, columns - width - GAP.length);
  const top = Array.from(
    { length: Math.max(code.length, summary.length) },
    (_, row) => `${(code[row] ?? '').padEnd(width)}${GAP}${summary[row] ?? ''}`,
  );
  const fitting = [text.invitation, text.invitation.slice(0, 1)]
    .map((invitation) => [...top, ...invitation])
    .find((lines) => fitLines(lines, columns).length < rows);
  if (fitting && columns >= width + GAP.length + MIN_TEXT_COLUMNS) return fitting;
  return [...plainLobby(text), '', 'Make the terminal larger to see a QR code.'];
}
