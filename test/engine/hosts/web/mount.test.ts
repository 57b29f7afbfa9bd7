import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startRelay } from '../../../../engine/hosts/node/online/server.js';
import { openPage } from '../../../support/browser.js';
import { Folder, ROOT, until } from '../../../support/folder.js';
import { HEADER, walkerSource } from '../../../support/games.js';
import { installPackage } from '../../../support/installed.js';
import { openPeer, startTurn } from '../../../support/webrtc.js';

/** The app is the example in the manual. */
const EXAMPLE = Object.fromEntries(
  Array.from(readFileSync(join(ROOT, 'docs/publishing.md'), 'utf8').matchAll(/^```\w+ (.+)\n([\s\S]*?)^```/gm), (it) =>
    it.slice(1),
  ),
);

/** Keeps count of what a page has running, in `running()`. */
function countResources() {
  const [frames, contexts] = [new Set(), []];
  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
  window.requestAnimationFrame = (callback) => {
    const id = request(() => frames.delete(id) && callback());
    frames.add(id);
    return id;
  };
  window.cancelAnimationFrame = (id) => frames.delete(id) && cancel(id);
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      contexts.push(this);
    }
  };
  window.running = () => [frames.size, contexts.filter(({ state }) => state !== 'closed').length];
}

/** An app outside the checkout, with a copy of the package, so that Vite treats it as an installed one. */
function createApp() {
  const folder = new Folder({
    ...EXAMPLE,
    'package.json': '{ "type": "module" }',
    'walker.ts': walkerSource({
      extra: "console.log('ran', ram.ticks);",
      fields: "draw(scene) { scene.text('東'); },",
    }),
    'main.ts': `${EXAMPLE['main.ts']}\nimport walker from './walker.js';\nObject.assign(window, { left, right, mount, walker });`,
  });
  installPackage(folder, ['vite']);
  const vite = (...args) => folder.spawn(process.execPath, ['node_modules/vite/bin/vite.js', ...args]);
  const serve = (command) => {
    const server = vite(command, '--port', '0', '--host', '127.0.0.1');
    return until(
      () => /http:\S+/.exec(server.stdout)?.[0],
      () => server.stderr,
    );
  };
  folder.env = { ...folder.env, NO_COLOR: '1', NODE_ENV: undefined };
  return { folder, vite, serve };
}

/** Each of the two games hears keys only while it has the focus. */
async function playBoth(page) {
  await page.waitForFunction('window.right?.ram.ticks > 0');
  await page.keyboard.press('Space');
  for (const [id, presses] of [
    ['left', 1],
    ['right', 2],
  ]) {
    await page.click(`#${id} canvas`);
    for (let count = 1; count <= presses; count++) {
      await page.keyboard.press('Space');
      // The release may reach the game a frame after the press.
      await page.waitForFunction(`window.${id}.ram.inputs.size >= ${2 * count}`);
      await page.waitForFunction(`window.${id}.ram.objects.hops === ${count}`);
    }
  }
  expect(await page.evaluate('[window.left, window.right].map((it) => it.ram.inputs.size)')).toEqual([2, 4]);
}

test('a Vite app mounts two games in development, and warns of a missing glyph there', async (context) => {
  const [page, url] = await Promise.all([openPage(context), createApp().serve('dev')]);
  const warnings = [];
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  await page.goto(url);
  await playBoth(page);
  await page.evaluate('void mount(walker, document.body)');
  await until(() => warnings.length > 0);
  expect([warnings, page.problems]).toEqual([[expect.stringContaining('東')], []]);
});

test('built, it does the same, its replays verify, and destroy leaves nothing behind', async (context) => {
  const { folder, vite, serve } = createApp();
  const [page, built] = await Promise.all([openPage(context), vite('build').done]);
  expect(built.status, built.stderr).toBe(0);
  const logged = [];
  page.on('console', (message) => message.type() === 'log' && logged.push(message.text()));
  await page.addInitScript(countResources);
  await page.goto(await serve('preview'));
  await playBoth(page);

  const paused = await page.evaluate('window.left.pause(), window.left.ram.ticks');
  await page.waitForFunction(`window.right.ram.ticks > ${await page.evaluate('window.right.ram.ticks + 10')}`);
  folder.write('left.csv', await page.evaluate('window.left.replay()'));
  const { json } = await folder.rcade('verify left.csv --game game.ts --json --state');
  expect(json).toMatchObject({ ok: true, ticks: paused, seed: 'left', objects: { hops: 1 } });
  await page.evaluate('window.left.resume()');
  await page.waitForFunction(`window.left.ram.ticks > ${paused}`);

  // A tick logs once, also after another game has been destroyed.
  const replay = `${HEADER}1,1,press,right\n4,,end,\n`;
  await page.evaluate(`window.third = mount(walker, document.body, { replay: ${JSON.stringify(replay)} }), 0`);
  await page.waitForFunction('third.ram.objects.dot.x === 6');
  await page.evaluate('window.left.destroy(), window.right.destroy(), third.ram.seek(0), third.ram.seek(4)');
  expect(await page.evaluate('running()[0]')).toBe(1);
  await page.evaluate('third.destroy(), third.destroy()');
  expect(logged).toEqual(['ran 0', 'ran 1', 'ran 2', 'ran 3']);

  const failureOf = (call) => page.evaluate(`try { ${call} } catch (error) { error.message }`);
  expect([
    await failureOf("mount(walker, document.body, { control: 'none' })"),
    await failureOf("mount(walker, document.body, { controls: ['rewnd'] })"),
    await failureOf('mount(walker, document.body, { settings: { speed: 1 } })'),
    await failureOf("mount(walker, document.querySelector('#nope'))"),
  ]).toEqual(
    [/Did you mean "controls"/, /Did you mean "rewind"/, /speed/, /needs an element/].map((it) =>
      expect.stringMatching(it),
    ),
  );

  const devtools = await page.context().newCDPSession(page);
  const listenersOf = async (expression) => {
    const { result } = await devtools.send('Runtime.evaluate', { expression });
    return (await devtools.send('DOMDebugger.getEventListeners', { objectId: result.objectId })).listeners;
  };
  await until(async () => `${await page.evaluate('running()')}` === '0,0');
  const left = [await listenersOf('window'), await listenersOf('document'), await listenersOf('document.body')].flat();
  expect([
    left.map(({ type }) => type).filter((type) => /key|focus|visib|page|drop|drag/.test(type)),
    await page.locator('.rcade').count(),
  ]).toEqual([[], 0]);
  expect(page.problems).toEqual([]);
});

const PAIR = `import { ROM } from 'rcade';
export default ROM.init({
  name: 'pair',
  screen: { width: 32, height: 24 },
  players: 2,
  keybinds: { space: 'hop', x: 'duck' },
  custom(ram) {
    for (const { number, actions } of ram.players)
      for (const action of ['hop', 'duck']) if (actions[action]) ram.emit('move', action + number);
  },
});`;

/** A built site on which `game` is a game for two, whose events go to `moves`. The query may have its `relay` and `ice`. */
async function siteForTwo() {
  const { folder, vite, serve } = createApp();
  folder.write('pair.ts', PAIR);
  folder.write(
    'main.ts',
    `import { mount } from 'rcade/browser';
    import rom from './pair.js';
    const relay = new URLSearchParams(location.search).get('via') ?? undefined;
    const ice = new URLSearchParams(location.search).getAll('ice');
    const game = mount(rom, document.querySelector('#left'), { relay, ice, keybinds: { j: 'hop' } });
    const moves = [];
    game.on('move', () => { throw new Error('a fault of the site'); });
    Object.assign(window, { mount, rom, game, moves, stop: game.on('move', (move) => moves.push(move)) });`,
  );
  const built = await vite('build').done;
  expect(built.status, built.stderr).toBe(0);
  return serve('preview');
}

async function play(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.runs(5);
  }
}

test('a site hears each event once, has its own keys, and plays online if it names a relay', async (context) => {
  const [page, guest, url, relay] = await Promise.all([
    openPage(context),
    openPage(context),
    siteForTwo(),
    startRelay({}),
  ]);
  context.onTestFinished(() => relay.close());
  const scripts = [];
  page.on('request', (request) => request.url().endsWith('.js') && scripts.push(request.url()));
  await page.goto(url);
  await page.click('#left canvas');
  await play(page, 'Space', 'j', 'x');
  await page.evaluate('{ const { ticks } = game.ram; game.ram.seek(0); game.ram.seek(ticks); }');
  await page.runs(5);
  await page.evaluate('stop()');
  await play(page, 'j');
  expect([await page.evaluate('moves'), scripts.length]).toEqual([['hop1', 'duck1'], 1]);
  const failureOf = (options) =>
    page.evaluate(`try { mount(rom, document.body, ${options}) } catch (error) { error.message }`);
  expect(await failureOf("{ keybinds: { j: 'hopp' } }")).toMatch(/keybinds.j: pair has no action "hopp"/);
  expect(await failureOf("{ relay: 'nowhere' }")).toMatch(/mount's relay: "nowhere" is not an address/);
  expect(await failureOf("{ ice: ['stun:127.0.0.1'] }")).toMatch(/mount's ice: .* needs a relay/);
  expect(await failureOf("{ relay: '/', ice: ['turn:127.0.0.1'] }")).toMatch(/mount's ice: .* needs a user/);

  await page.goto(`${url}?via=${relay.url}`);
  await page.click('#left canvas');
  await page.choose('play online');
  await guest.goto(await page.getByLabel('Link to this room').inputValue());
  await Promise.all([page.runs(30), guest.runs(30)]);
  for (const [player, key] of [
    [page, 'j'],
    [guest, 'x'],
  ]) {
    await player.locator('#left .stage').focus();
    await play(player, key);
  }
  for (const player of [page, guest]) {
    await player.waitForFunction('moves.length > 1');
    expect(await player.evaluate('[moves, game.ram.player(2).present]')).toEqual([['hop1', 'duck2'], true]);
  }

  // A reloaded tab runs the whole match again.
  await guest.reload();
  await guest.shows(/ping/);
  await guest.runs(30);
  await page.locator('#left .stage').focus();
  await play(page, 'x');
  await guest.waitForFunction('moves.length > 0');
  expect(await guest.evaluate('moves')).toEqual(['duck1']);
  await guest.choose('play alone');
  expect(new URL(guest.url()).searchParams.toString()).toMatch(/^via=[^&]+$/);
});

test('the visitors of a site connect directly if it names a server for that', async (context) => {
  const turn = await startTurn(context);
  const [page, guest, url, relay] = await Promise.all([
    openPeer(context),
    openPeer(context),
    siteForTwo(),
    startRelay({}),
  ]);
  context.onTestFinished(() => relay.close());
  await page.goto(`${url}?${new URLSearchParams({ via: relay.url, ice: turn.stun })}`);
  await page.click('#left canvas');
  await page.choose('play online');
  await guest.goto(await page.getByLabel('Link to this room').inputValue());
  await Promise.all([page.shows(/path direct/), guest.shows(/path direct/)]);
  expect(await guest.evaluate('connections.length')).toBe(1);
});
