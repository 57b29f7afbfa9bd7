import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { ROOMS_PER_ADDRESS, startRelay } from '../../../../../engine/hosts/node/online/server.js';
import { specFor } from '../../../../../engine/net/link.js';
import { PROTOCOL } from '../../../../../engine/net/protocol.js';
import { Folder } from '../../../../support/folder.js';
import { brawl, helloOf } from '../../../../support/network.js';

async function serve(options = {}) {
  const server = await startRelay(options);
  onTestFinished(() => server.close('the test is over.'));
  let rooms = 0;
  /** Creates a room, and returns the type of the relay's answer. */
  const createRoom = async (forwardedFor) => {
    const socket = new WebSocket(server.url, { headers: forwardedFor ? { 'x-forwarded-for': forwardedFor } : {} });
    await once(socket, 'open');
    const hello = helloOf({ room: `${rooms++}`, create: specFor(brawl(), { seed: '0' }) });
    socket.send(JSON.stringify(['hello', { ...hello, protocol: PROTOCOL, game: 'brawl', have: 0 }]));
    return JSON.parse((await once(socket, 'message'))[0])[0];
  };
  const get = async (path) => {
    const response = await fetch(server.url + path);
    return [response.status, await response.text()];
  };
  return { ...server, createRoom, get };
}

test('the health route counts rooms and peers, and fails while the relay drains', async () => {
  const { relay, createRoom, get } = await serve();
  await createRoom();
  expect(await get('health')).toEqual([200, '{"ok":true,"rooms":1,"peers":1}\n']);
  relay.draining = true;
  expect(await get('health')).toEqual([503, '{"ok":false,"rooms":1,"peers":1}\n']);
});

test('it serves the pages of a folder, new ones too, and nothing hidden or outside it', async () => {
  const folder = new Folder({ 'site/index.html': 'home', 'site/.env': 'hidden', 'outside.txt': 'outside' });
  const { get } = await serve({ pages: folder.path('site') });
  folder.write('site/duel.html', 'duel');
  const paths = ['?game=g&room=r', 'duel.html', 'duel', 'missing', '.env', '..%2foutside.txt'];
  expect(await Promise.all(paths.map(get))).toEqual([
    [200, 'home'],
    [200, 'duel'],
    [200, 'duel'],
    ...Array(3).fill([404, '']),
  ]);
  await expect(startRelay({ pages: folder.path('outside.txt') })).rejects.toThrow(/outside.txt is not a folder/);
});

test('rooms are limited for each public address that a local proxy reports', async () => {
  const { createRoom } = await serve();
  for (let room = 0; room < ROOMS_PER_ADDRESS; room++) await Promise.all([createRoom('203.0.113.1'), createRoom()]);
  // A proxy appends the address that it saw to whatever the client claimed.
  const clients = ['203.0.113.1', '203.0.113.9, 203.0.113.1', '203.0.113.2', undefined];
  expect(await Promise.all(clients.map(createRoom))).toEqual(['refused', 'refused', 'welcome', 'welcome']);
});

test('a limit that is given applies to every address', async () => {
  const { createRoom } = await serve({ roomsPerAddress: 1 });
  expect([await createRoom(), await createRoom()]).toEqual(['welcome', 'refused']);
});
