import { expect, test } from 'vitest';
import { lobbyWithQrCode, qrCodeOf } from '../../../../../engine/hosts/node/online/qr.js';
import { fitLines } from '../../../../../engine/play/display.js';
import { lobbyText } from '../../../../../engine/play/online-lobby.js';
import { brawl, Network, TOKEN } from '../../../../support/network.js';

const LINK = `http://192.168.100.200:54321/?game=duel&room=0123abcd#${TOKEN}`;

function lobbyAt(columns, rows, link = LINK) {
  const network = new Network(brawl(), { players: 4 });
  const { match } = network.join({ hello: { name: 'ada' } });
  network.run(0.5);
  return fitLines(
    lobbyWithQrCode(lobbyText(match, 'duel', link, 'Press Tab to change your name.'), qrCodeOf(link), {
      columns,
      rows,
    }),
    columns,
  );
}

test('the whole code, the seats and the link fit above the status line of an 80 by 24 terminal', () => {
  const [code, lines] = [qrCodeOf(LINK), lobbyAt(80, 24)];
  expect([code.length > 15, lines.length < 24]).toEqual([true, true]);
  expect(lines.slice(0, code.length).map((line) => line.slice(0, code[0].length))).toEqual(code);
  expect(lines.join('')).toContain(LINK);
  expect(lines.join('\n')).toContain('1  ada (you)');
});

test('a smaller terminal gets no broken code, and a link that only this machine can open gets a warning instead', () => {
  const [small, local] = [lobbyAt(60, 24), lobbyAt(80, 24, LINK.replace('192.168.100.200', '127.0.0.1'))];
  expect([...small, ...local].join()).not.toContain('█');
  expect([small.at(-1), local.join(' ')]).toEqual([
    'Make the terminal larger to see a QR code.',
    expect.stringContaining('Nobody else can open this link'),
  ]);
});
