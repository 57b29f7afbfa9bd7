// test/relays.test.ts has what the Worker shares with the Node relay.
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { specFor } from '../../../../engine/net/link.js';
import { LIMITS, PROTOCOL } from '../../../../engine/net/protocol.js';
import { openPage, PHONE } from '../../../support/browser.js';
import { Folder, sleep, until } from '../../../support/folder.js';
import { brawl, helloOf } from '../../../support/network.js';
import { startWorkerd } from '../../../support/relays.js';

/** The Worker, with a way to look into a room's object and to ring its alarm. */
const PROBE = `import worker, { RoomObject as Original } from 'worker.js';
  export { GuessesObject } from 'worker.js';
  let timers = 0;
  const { setInterval, clearInterval } = globalThis;
  globalThis.setInterval = (work, time) => (timers++, setInterval(work, time));
  globalThis.clearInterval = (timer) => (timer && timers--, clearInterval(timer));
  export class RoomObject extends Original {
    async fetch(request) {
      if (request.headers.has('upgrade')) return super.fetch(request);
      if (request.url.endsWith('ring')) await this.alarm();
      return Response.json({ timers, pieces: [...this.storage.kv.list()].length, alarm: await this.storage.getAlarm() });
    }
  }
  export default {
    fetch: (request, env) => request.url.includes('probe') ? env.ROOMS.getByName('room').fetch(request) : worker.fetch(request, env),
  };`;

async function deployDuel(entry) {
  const folder = new Folder({ 'site/probe.js': PROBE });
  await folder.rcade('build duel --cloudflare --out site');
  let server = await startWorkerd(folder.path('site'), 0, entry);
  onTestFinished(() => server.kill());
  const restart = async () => {
    await server.kill();
    server = await startWorkerd(folder.path('site'), server.port, entry);
  };
  return { folder, url: server.url, restart };
}

test('an empty room has no timer, an alarm deletes it once it has expired, and an object serves no other room', async () => {
  const { url } = await deployDuel('probe.js');
  const probe = async (action = '') => (await fetch(`${url}probe${action}`)).json();
  const enter = async (room) => {
    const socket = new WebSocket(`${url}?room=room`);
    await once(socket, 'open');
    const hello = helloOf({ room, create: specFor(brawl(), { seed: '0' }) });
    socket.send(JSON.stringify(['hello', { ...hello, protocol: PROTOCOL, game: 'brawl', have: 0 }]));
    return Object.assign(socket, { answer: JSON.parse((await once(socket, 'message'))[0])[0] });
  };
  expect([(await enter('other')).answer, await probe()]).toEqual(['refused', { timers: 0, pieces: 0, alarm: null }]);
  const host = await enter('room');
  expect([host.answer, await probe()]).toMatchObject(['welcome', { timers: 1, pieces: 1 }]);
  host.terminate();
  await until(async () => (await probe()).timers === 0);
  expect((await probe()).alarm).toBeGreaterThan(Date.now() + 1000 * LIMITS.stored);
  expect(await probe('ring')).toEqual({ timers: 0, pieces: 0, alarm: null });
});

test('two pages that share no link meet by quick match, and finish Duel through a restart', {
  timeout: 400_000,
}, async (context) => {
  const [{ folder, url, restart }, ...pages] = await Promise.all([
    deployDuel(),
    openPage(context),
    openPage(context, { ...PHONE, viewport: { width: 360, height: 640 } }),
  ]);
  const [first, second] = pages;
  for (const page of pages) await page.goto(url);
  await first.choose('quick match');
  await first.shows(/Waiting for another player/, '.online');
  await first.choose('cancel');
  await second.choose('quick match');
  await second.shows(/Waiting for another player/, '.online');
  await first.choose('quick match');
  await second.shows(/2 of 4 players are here\. The match begins in \d s/, '.online');
  for (const page of pages) await page.shows(/^tick [1-9]\d* {2}seat \d {2}ping/);
  // The second page was waiting longer, but either may have reached the room first.
  const [, seat] = /seat (\d)/.exec(await first.textContent('.status'));
  await first.runs(60);
  for (const page of pages) await page.keyboard.press('Space', { delay: 200 });
  await restart();
  // This tank drives to the edge, so the lava reaches it first in every round.
  await first.keyboard.down(seat === '1' ? 'a' : 'd');
  const replayOf = async (page, name, flags = '') => {
    await page.save('save replay', folder.path(name));
    return (await folder.rcade(`verify ${name} --json --state ${flags}`.trim())).json;
  };
  let result = { ticks: 0 };
  do {
    await sleep(10_000);
    result = await replayOf(second, 'second.csv');
  } while (result.objects.mode !== 'matchOver');
  expect(await replayOf(first, 'first.csv', `--ticks ${result.ticks}`)).toMatchObject({
    ok: true,
    hash: result.hash,
    objects: { computerWon: false, seats: [{ taken: true }, { taken: true }, { taken: false }, { taken: false }] },
  });
});
