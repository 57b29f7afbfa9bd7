import { expect, onTestFinished, test } from 'vitest';
import { startRelay } from '../../../../engine/hosts/node/online/server.js';
import { quantile } from '../../../support/direct.js';
import { Folder, until } from '../../../support/folder.js';
import { proxyFor } from '../../../support/proxy.js';
import { openPeer, startTurn } from '../../../support/webrtc.js';

/** It tells the page on which tick each of player 2's presses was first drawn. */
const GAME = `import { ROM } from 'rcade';
export default ROM.init({
  name: 'presses',
  screen: { width: 16, height: 6 },
  players: 2,
  startup: () => ({ presses: [] }),
  custom({ objects, players, ticks }) {
    if (players[1].actions.up) objects.presses.push(ticks);
  },
  draw(scene, { objects, ticks }) {
    globalThis.noteFrame?.(ticks, [...objects.presses]);
  },
});`;

function watchLateness() {
  window.lateness = [];
  window.noteFrame = (ticks, presses) => {
    for (const tick of presses.slice(window.lateness.length)) window.lateness.push(ticks - 1 - tick);
  };
}

/** Two browsers, and a relay that is 100 ms from each. `open` builds the page with these servers, and shows it in both. */
async function twoPlayers(context) {
  const [turn, ...pages] = await Promise.all([startTurn(context), openPeer(context), openPeer(context)]);
  const folder = new Folder({ 'game.ts': GAME, 'site/index.html': '' });
  const server = await startRelay({ pages: folder.path('site') });
  onTestFinished(() => server.close('the test is over.'));
  const proxy = await proxyFor(server.url, 100);
  for (const page of pages) await page.addInitScript(watchLateness);
  async function open(...ice) {
    const flags = ice.map((address) => ` --ice ${address}`).join('');
    const built = await folder.rcade(`build game.ts --out site/index.html --force --relay ${proxy.link}${flags}`);
    expect(built.stderr).toBe('');
    await Promise.all(pages.map((page) => page.goto(server.url)));
    return folder.read('site/index.html');
  }
  const inBoth = (work) => Promise.all(pages.map(work));
  return { ...turn, folder, pages, open, inBoth };
}

async function meetAsFriends([host, guest]) {
  await host.choose('play online');
  await guest.goto(await host.getByLabel('Link to this room').inputValue());
  await Promise.all([host.runs(30), guest.runs(30)]);
}

/** The median number of ticks by which the guest's presses are late on the host's screen. */
async function latenessOf([host, guest]) {
  const before = await host.evaluate('lateness.length');
  await guest.locator('.stage').focus();
  for (let count = 1; count <= 9; count++) {
    await guest.keyboard.press('ArrowUp');
    await until(() => host.evaluate(`lateness.length >= ${before + count}`));
  }
  return quantile(await host.evaluate(`lateness.slice(${before})`), 0.5);
}

test('friends get rows sooner than the relay brings them, and go on when their channel is closed', async (context) => {
  const { stun, folder, pages, open, inBoth } = await twoPlayers(context);
  await open(stun);
  await meetAsFriends(pages);
  await inBoth((page) => page.shows(/path direct/));
  expect(await pages[0].evaluate('[channels[0].ordered, channels[0].maxRetransmits]')).toEqual([false, 0]);
  const direct = await latenessOf(pages);

  // No new channel can be made either, as when a firewall has come between them.
  await pages[0].evaluate('channels[0].close(); RTCPeerConnection = undefined');
  await inBoth((page) => page.shows(/path relay/));
  const relayed = await latenessOf(pages);
  // The proxy adds 12 ticks, of which the longer input delay hides up to 4.
  expect(relayed - direct).toBeGreaterThan(3);

  await inBoth((page) => page.runs(90));
  await pages[0].save('save replay', folder.path('saved.csv'));
  expect((await folder.rcade('verify saved.csv --game game.ts')).status).toBe(0);
  expect(folder.read('saved.csv').match(/,2,(press|tap),up/g)).toHaveLength(18);
  expect(pages.flatMap(({ problems }) => problems)).toEqual([]);
});

test('strangers connect only through TURN, whatever candidates the other offers', async (context) => {
  const { stun, turn, pages, open, inBoth } = await twoPlayers(context);
  await open(stun, turn);
  const offered = [];
  pages[0].on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => offered.push(...(payload.match(/(?<= typ ).*(?=")/) ?? []))),
  );
  await pages[1].evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      if (text.includes('typ relay')) send.call(this, text.replace('typ relay', 'typ host'));
      send.call(this, text);
    };
  });
  await inBoth((page) => page.choose('quick match'));
  await inBoth((page) => page.shows(/^tick.*path direct/));
  const seen = '[connections[0].getConfiguration().iceTransportPolicy, ...new Set([...gathered, ...accepted])]';
  expect(await inBoth((page) => page.evaluate(seen))).toEqual(Array(2).fill(['relay', 'relay']));
  expect(new Set(offered)).toEqual(new Set(['relay raddr 0.0.0.0 rport 0']));
  await pages[1].reload();
  await pages[0].waitForFunction('connections.length === 2');
  await inBoth((page) => page.shows(/^tick.*path direct/));
  expect(pages.flatMap(({ problems }) => problems)).toEqual([]);
});

test('no connection is made among strangers without TURN, or at all without --ice, whose policy is the same', async (context) => {
  const { stun, pages, open, inBoth } = await twoPlayers(context);
  const withIce = await open(stun);
  await inBoth((page) => page.choose('quick match'));
  await inBoth((page) => page.runs(60));
  expect(await inBoth((page) => page.evaluate('connections.length'))).toEqual([0, 0]);
  const without = await open();
  await meetAsFriends(pages);
  expect(await inBoth((page) => page.evaluate('connections.length'))).toEqual([0, 0]);
  const policyOf = (html) => /content="(default-src.*)"/.exec(html)[1].replace(/sha256-[^']+/, '');
  expect(policyOf(withIce)).toBe(policyOf(without));
  expect([withIce, without].map((html) => html.includes('RTCPeerConnection'))).toEqual([true, false]);
});
