import { once } from 'node:events';
import { get } from 'node:http';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { drop, openBuilt, openPage } from '../../../support/browser.js';
import { Folder, until } from '../../../support/folder.js';
import { HEADER, POINTING, walkerSource } from '../../../support/games.js';
import { tonesIn } from '../../../support/tones.js';

/** Keeps every sample that the page starts playing, in `played`. */
function overhear() {
  const { start } = AudioBufferSourceNode.prototype;
  window.played = [];
  AudioBufferSourceNode.prototype.start = function (...when) {
    played.push(...this.buffer.getChannelData(0));
    return start.apply(this, when);
  };
}

function setHidden(hidden) {
  Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
  document.dispatchEvent(new Event('visibilitychange'));
}

const BEEPING = { fields: "sounds: { beep: 'step=100 a4' },", extra: "if (ram.actions.up) ram.play('beep');" };

describe('a built page', () => {
  test('rewinds to the same run where the site forbids eval', async (context) => {
    const extra =
      'ram.objects.crowd ??= Array.from({ length: 300 }, () => ({ x: 0 })); ram.objects.crowd[ram.ticks % 300].x++;';
    const { folder, page, saved } = await openBuilt(context, walkerSource({ extra }));
    folder.write('game.html', folder.read('game.html').replace("'unsafe-eval'", ''));
    await page.addInitScript("window.refused = 0; addEventListener('securitypolicyviolation', () => refused++)");
    await page.reload();
    await page.runs(40);
    await page.keyboard.press(',');
    await page.shows(/\/\d+ .*paused/);
    await page.keyboard.press('p');
    await page.runs(100);
    expect([(await saved()).ok, await page.evaluate('refused')]).toEqual([true, 1]);
  });

  test('asks for nothing, plays Snake by real keys, and saves a replay that verifies in Node', async (context) => {
    const { page, requests, saved } = await openBuilt(context, 'snake');
    await page.runs(10);
    await page.keyboard.press('Space');
    await page.keyboard.press('ArrowUp');
    await page.runs(70);
    expect(await saved()).toMatchObject({
      ok: true,
      seed: 'page',
      hash: (await page.shows(/hash (\w+)/))[1],
      objects: { round: { heading: 'up' } },
    });
    expect([
      requests.filter((url) => !/^(file|blob|data):/.test(url)),
      requests.filter((url) => url.startsWith('file:')).length,
      page.problems,
    ]).toEqual([[], 1, []]);
  });

  test('has crisp pixels on a screen of any density', async (context) => {
    const { page } = await openBuilt(context, walkerSource(), {
      options: { deviceScaleFactor: 1.25, viewport: { width: 700, height: 500 } },
    });
    await page.runs(1);
    const { data, channels, width } = decode(
      await page.screenshot({ style: '.hud { visibility: hidden !important }' }),
    );
    const counts = new Map();
    for (let at = 0; at < 500 * width * channels; at += channels) counts.set(data[at], (counts.get(data[at]) ?? 0) + 1);
    expect([[...counts.keys()].sort((a, b) => a - b), counts.get(0xf2)]).toEqual([[0, 0x15, 0xf2], 54 * 54]);
  });

  test('rewinds, keeps the cut future, loads a state after a reload, and plays a dropped replay', async (context) => {
    const { folder, page, saved } = await openBuilt(context, walkerSource());
    await page.runs(60);
    await page.keyboard.press('d');
    await page.runs(5);
    await page.keyboard.press('F5');
    await page.keyboard.down('Backspace');
    await page.shows(/^tick [1-3]?\d\/.*rewind/);
    await page.keyboard.up('Backspace');
    await page.keyboard.press('a');
    await page.runs(5);
    await page.save('save cut', folder.path('cut.csv'));
    expect([(await saved()).objects.dot.x < 3, folder.keyRows('cut.csv')]).toEqual([
      true,
      ['press right', 'release right'],
    ]);
    await page.reload();
    await page.keyboard.press('F9');
    await page.shows(/Loaded slot 1/);
    expect((await saved()).objects.dot.x).toBeGreaterThan(3);
    await drop(page, 'hand.csv', `${HEADER}0,,seed,dropped\n1,1,press,right\n6,,end,\n`);
    await page.shows(/^tick 6\/6/);
    expect(await saved()).toMatchObject({ seed: 'dropped', ticks: 6, objects: { dot: { x: 8 } } });
  });

  test('keeps the text of a cartridge and of a replay as text', async (context) => {
    const markup = '</title></script><!--<script><img src=x onerror=alert(1)>';
    const { page } = await openBuilt(
      context,
      walkerSource({ extra: `ram.echo = '${markup}';` }).replace("'walker'", `'${markup}'`),
    );
    await page.shows(/onerror/, '.echo');
    await drop(page, '<img>.csv', `${HEADER}1,1,tap,<img src=x>\n`);
    await page.shows(/<img>.csv:2: .*no action "<img src=x>"/, '.problem');
    expect([
      await page.title(),
      await page.textContent('.echo'),
      await page.locator('img').count(),
      page.problems,
    ]).toEqual([markup, markup, 0, []]);
  });

  test('runs at one speed at any refresh rate, and pauses while it is hidden', async (context) => {
    const before = () => {
      let [time, waiting] = [0, []];
      performance.now = () => time;
      window.requestAnimationFrame = (callback) => waiting.push(callback);
      window.refresh = (hertz, seconds) => {
        for (let frame = 0; frame < hertz * seconds; frame++) {
          time += 1000 / hertz;
          for (const callback of waiting.splice(0)) callback();
        }
        return document.querySelector('.status').textContent.split(' ')[1];
      };
    };
    const { page } = await openBuilt(context, walkerSource(), { before });
    expect(await page.evaluate('[refresh(30, 2), refresh(144, 2), refresh(240, 2)]')).toEqual(['120', '240', '360']);
    await page.evaluate(setHidden, true);
    expect(await page.evaluate('refresh(2, 3)')).toBe('360');
    await page.evaluate(setHidden, false);
    expect(await page.evaluate('refresh(60, 1)')).toBe('420');
  });

  test('plays its sound through Web Audio', async (context) => {
    const { page } = await openBuilt(context, walkerSource(BEEPING), { before: overhear });
    await page.keyboard.press('s');
    await page.runs(40);
    await page.keyboard.press('w');
    await page.runs(40);
    expect(tonesIn(await page.evaluate('played'))).toMatchObject([{ seconds: 0.1, hertz: 440 }]);
  });

  test('gives each pad a seat, and lets go of one that is unplugged', async (context) => {
    // Chromium cannot be given a real pad here, so the Gamepad API's list is supplied.
    const before = () => {
      window.pads = [];
      navigator.getGamepads = () => pads;
    };
    const { folder, page, saved } = await openBuilt(context, walkerSource({ fields: 'players: 2,' }), { before });
    const pad = (index, axes, button) => ({
      index,
      id: `pad ${index}`,
      connected: true,
      axes,
      buttons: Array.from({ length: 16 }, (_, at) => ({ pressed: at === button })),
    });
    for (const pads of [
      [pad(0, [0, 0], 12), pad(1, [1, 0])],
      [pad(0, [0, 0], 12), null],
    ]) {
      await page.evaluate((list) => Object.assign(window, { pads: list }) && null, pads);
      await page.runs(5);
    }
    await saved();
    expect(folder.read('saved.csv').match(/\d,(press|release).*/g)).toEqual([
      '1,press,up',
      '2,press,right',
      '2,release,right',
    ]);
  });

  test('has touch controls on a phone', async (context) => {
    const options = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 700 } };
    const { folder, page, saved } = await openBuilt(context, 'snake', { options });
    await page.getByRole('button', { name: 'start', exact: true }).tap();
    await page.locator('.cross').tap({ position: { x: 72, y: 10 } });
    await page.runs(20);
    expect([(await saved()).objects.round.heading, folder.keyRows('saved.csv').length]).toEqual(['up', 4]);
  });

  test("takes the mouse and typed text, also from a phone's keyboard", async (context) => {
    const { page, saved } = await openBuilt(context, POINTING);
    await page.runs(2);
    await page.mouse.click(...(await page.spot(7, 6)));
    await page.keyboard.type('Hp=');
    await page.keyboard.press('Backspace');
    await page.focus('.typing');
    await page.keyboard.insertText('é');
    await page.shows(/é/, '.echo');
    expect(await saved()).toMatchObject({ ok: true, objects: { text: 'Hp=\bé', clicks: ['click 7 6'] } });
  });

  test('shows a crash, and saves the replay that reproduces it', async (context) => {
    const { page, saved } = await openBuilt(
      context,
      walkerSource({ extra: "if (ram.ticks === 9) throw new Error('boom');" }),
    );
    await page.shows(/tick 9: boom/, '.panel');
    expect(await saved()).toMatchObject({ ok: false, ticks: 9, error: expect.stringMatching(/^game.ts:9: .*boom/) });
  });

  test('names the game of a foreign replay, and lets the player go on or start again when a replay ends', async (context) => {
    const { page } = await openBuilt(context, walkerSource());
    await page.runs(1);
    await drop(page, 'other.csv', `${HEADER}0,,game,hopper\n1,1,press,jump\n`);
    await page.shows(/other.csv is a replay of hopper, and this page plays walker/, '.problem');
    await drop(page, 'short.csv', `${HEADER}6,,end,\n`);
    await page.shows(/The replay has ended/, '.ending');
    await page.keyboard.press('d');
    await page.shows(/^tick \d\d+ .*play/);
    await drop(page, 'short.csv', `${HEADER}6,,end,\n`);
    await page.shows(/^tick 6\/6/);
    await page.choose('start a new game');
    await page.shows(/^tick \d\d+ .*play/);
    expect(await page.locator('.ending, .problem, .time-bar').filter({ visible: true }).count()).toBe(0);
  });

  test('shows the tick only during time travel, and has a slider that seeks', async (context) => {
    const { page } = await openBuilt(context, walkerSource());
    await page.runs(20);
    expect(await page.getByRole('button').allTextContents()).toEqual(['']);
    expect(await page.isVisible('.status')).toBe(false);
    await page.keyboard.press('p');
    await page.getByRole('slider').fill('7');
    await page.shows(/^tick 7\/\d+ .*paused/);
    expect(await page.isVisible('.status')).toBe(true);
  });

  test('loads a savestate that the first release stored', async (context) => {
    const before = `localStorage['rcade walker 1'] = ${JSON.stringify(`${HEADER}0,,format,1\n0,,game,walker\n0,,version,1\n0,,seed,old\n5000,,end,\n`)}`;
    const { page } = await openBuilt(context, walkerSource(), { before });
    await page.keyboard.press('F9');
    expect(await page.shows(/^tick 5\d{3} .*Loaded slot 1/)).toBeTruthy();
  });

  test('plays in Firefox, where a savestate holds a replay that verifies in Node', async (context) => {
    const { page, folder } = await openBuilt(context, 'snake', { options: { browser: 'firefox' } });
    await page.runs(5);
    for (const key of [' ', 'ArrowUp']) await page.keyboard.press(key);
    await page.runs(30);
    await page.keyboard.press(',');
    await page.click('.menu-button');
    await (await page.waitForSelector('[data-key=f5]')).click();
    await page.shows(/paused.*Saved slot 1/);
    folder.write(
      'saved.csv',
      await page.evaluate(() => Object.entries(localStorage).find(([key]) => key.includes('slot 1'))[1]),
    );
    const { json } = await folder.rcade('verify saved.csv --json --state');
    expect([json, page.problems]).toMatchObject([{ ok: true, objects: { round: { heading: 'up' } } }, []]);
  });
});

describe('--display browser', () => {
  async function serve(folder, args) {
    const game = folder.start(`run ${args} --display browser --port 0 --json --record run.csv`);
    const { url } = JSON.parse(
      await until(
        () => game.stdout.match(/.*\n/)?.[0],
        () => game.stderr,
      ),
    );
    return { game, url };
  }

  test('waits for a tab, plays its keys and sound, keeps an error until a save mends it, and records', async (context) => {
    const folder = new Folder({ 'game.ts': walkerSource(BEEPING) });
    const [{ game, url }, page] = await Promise.all([serve(folder, 'game.ts --watch --state'), openPage(context)]);
    // Unlike a tab, this socket never says that a player is there.
    const onlooker = new WebSocket(url.replace('http', 'ws'), { origin: url.slice(0, -1) });
    expect(String((await once(onlooker, 'message'))[0])).toMatch(/"status":"tick 0 +1x +paused"/);
    await page.addInitScript(overhear);
    await page.goto(url);
    await page.runs(5);
    await page.keyboard.press('s');
    await page.runs(30);
    await page.keyboard.press('w');
    await page.runs(30);
    expect(tonesIn(await page.evaluate('played'))).toMatchObject([{ seconds: 0.1, hertz: 440 }]);
    expect(
      await page.evaluate(() => [...document.querySelector('canvas').getContext('2d').getImageData(3, 2, 1, 1).data]),
    ).toEqual([0xf2, 0xef, 0xe4, 255]);
    folder.write('game.ts', walkerSource({ extra: 'const = 1;' }));
    await page.shows(/game.ts:9: /, '.error');
    await page.keyboard.press('F6');
    await page.shows(/game.ts:9: .*slot 2/s);
    folder.write('game.ts', walkerSource({ extra: "ram.echo = 'new code';" }));
    await page.shows(/new code/, '.echo');
    await page.shows(/^$/, '.error');
    await page.evaluate(setHidden, true);
    await page.shows(/paused/);
    await page.keyboard.press('q');
    const { json, status } = await game.done;
    await page.shows(/has stopped/, '.panel');
    expect([status, folder.keyRows(json.record)]).toEqual([
      0,
      ['press down', 'release down', 'press up', 'release up'],
    ]);
    expect((await folder.rcade(['verify', json.record, '--json'])).json).toMatchObject({ ok: true, hash: json.hash });
  });

  test('sends a slow tab no backlog, but the newest frame once it has drawn the last', async () => {
    const folder = new Folder();
    const { url } = await serve(folder, 'snake');
    const socket = new WebSocket(url.replace('http', 'ws'), { origin: url.slice(0, -1) });
    const ticks = [];
    socket.on('message', (data) => ticks.push(...(/"status":"tick (\d+)/.exec(data)?.slice(1).map(Number) ?? [])));
    await once(socket, 'open');
    socket.send('{"type":"away","away":false}');
    await until(() => folder.recordedThrough('run.csv') > 60);
    expect(ticks).toHaveLength(2);
    socket.send('{"type":"drawn"}');
    expect(await until(() => ticks[2])).toBeGreaterThan(60);
  });

  test('shows why a watched cartridge is broken from the start, and then the game in the same tab', async (context) => {
    const folder = new Folder({ 'game.ts': walkerSource({ extra: 'const = 1;' }) });
    const [{ url }, page] = await Promise.all([serve(folder, 'game.ts --watch'), openPage(context)]);
    await page.goto(url);
    await page.shows(/game.ts:9: .*Waiting for the next save/s, '.panel');
    folder.write('game.ts', walkerSource({ top: "throw new Error('<b>still</b> broken');" }));
    await page.shows(/<b>still<\/b> broken/, '.panel');
    folder.write('game.ts', walkerSource({ extra: "ram.echo = 'mended';" }));
    await page.shows(/mended/, '.echo');
    expect(await page.locator('.panel').isVisible()).toBe(false);
  });

  test('serves only its page, only to loopback names, and takes no socket from another origin', async () => {
    const folder = new Folder();
    const { game, url } = await serve(folder, 'snake');
    const statusOf = async (path, headers) =>
      (await once(get(url + path, { headers }), 'response'))[0].resume().statusCode;
    expect(await Promise.all([statusOf(''), statusOf('package.json'), statusOf('', { host: 'example.com' })])).toEqual([
      200, 404, 403,
    ]);
    const connect = (origin) => new WebSocket(url.replace('http', 'ws'), { origin });
    await expect(once(connect('http://example.com'), 'open')).rejects.toThrow(/403/);
    const socket = connect(url.slice(0, -1));
    await once(socket, 'open');
    for (const junk of ['{', 'null', '{"type":"key","key":"nope"}', '{"type":"point","x":1e99}', '{"type":"away"}'])
      socket.send(junk);
    socket.send('{"type":"away","away":false}');
    await until(() => folder.recordedThrough('run.csv') > 0);
    const second = await folder.rcade(`run snake --display browser --port ${new URL(url).port}`);
    expect([second.status, second.stderr, game.stderr]).toEqual([2, expect.stringContaining('it is in use'), '']);
  });
});
