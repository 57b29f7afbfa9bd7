import { expect, test } from 'vitest';
import { joinCommand, linkOf, parseLink, socketAddress, whyLinkIsLocal } from '../../../engine/net/link.js';
import { TOKEN } from '../../support/network.js';

const link = linkOf({ game: 'my game', room: 'r1', token: TOKEN, page: 'https://example.com/play/' });

test('a link keeps its token from every proxy, and finds its relay under any host and path', () => {
  expect(link).toBe(`https://example.com/play/?game=my+game&room=r1#${TOKEN}`);
  expect([parseLink(link).game, socketAddress(parseLink(link))]).toEqual([
    'my game',
    'wss://example.com/play/?room=r1',
  ]);
});

test('an incomplete link says which part is missing, and speaks of quotes only when asked to', () => {
  expect(() => parseLink(link.split('&')[0], 'Put it in quotes.')).toThrow(/incomplete: it names no room.*quotes/);
  expect(() => parseLink(link.split('#')[0])).toThrow(/the part after # is missing\. Copy the whole link again\.$/);
  expect(() => parseLink(link.slice(0, -20))).toThrow(/the part after # is cut short/);
});

test.each([
  ['file:///home/game.html?room=r', /a file/],
  ['http://127.0.0.1:7870/', /127\.0\.0\.1 means this device/],
  ['http://localhost/', /localhost means/],
  ['http://[::1]:7870/', /\[::1\] means/],
  ['https://example.com/?relay=ws://localhost:7870/', /localhost means/],
  ['http://192.168.1.20:7870/', /^undefined$/],
  ['https://127.example.com/?relay=wss://example.com/', /^undefined$/],
])('whether others could open %s', (address, why) => {
  expect(`${whyLinkIsLocal(address)}`).toMatch(why);
});

test('the join command is in double quotes, the only ones that keep & from cmd.exe', () => {
  expect(joinCommand(link)).toBe(`rcade join "${link}"`);
});
