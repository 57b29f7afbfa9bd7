import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { openPage } from '../support/browser.js';
import { CLI, Folder, ROOT, until } from '../support/folder.js';
import { HEADER, walkerSource } from '../support/games.js';
import { hasProgram, need } from '../support/needs.js';
import { proxyFor } from '../support/proxy.js';
import { Terminal } from '../support/terminal.js';

const JUMPS =
  "for (const seat of ram.players) if (seat.actions.up) (ram.objects.jumps ??= []).push(seat.number + '@' + ram.ticks);";
const twoPlayers = (extra = '') =>
  walkerSource({ fields: 'players: 2, settings: { lives: 3 },', extra: JUMPS + extra });
const QUIET = '--display none --json --state';

async function serve(folder, args) {
  const server = folder.start(args);
  const { url } = JSON.parse(
    await until(
      () => server.stdout.match(/.*\n/)?.[0],
      () => server.stderr,
    ),
  );
  return Object.assign(server, { url });
}

const join = (folder, link, args) => folder.start(['join', link, ...`${QUIET} ${args}`.trim().split(' ')]);

test('two processes play through 150 ms and a 1 s stall, and agree, with no pause on either', async () => {
  const folder = new Folder({
    'game.ts': twoPlayers("console.error('tick', ram.ticks);"),
    'a.csv': `${HEADER}30,1,tap,up\n170,2,tap,up\n`,
    'b.csv': `${HEADER}160,1,tap,up\n161,1,reseed,x\n`,
  });
  const host = await serve(folder, `host game.ts ${QUIET} --ticks 330 --inputs a.csv --record host.csv`);
  const proxy = await proxyFor(host.url, 150);
  const guest = join(folder, proxy.link, '--inputs b.csv --record guest.csv');
  const newest = ({ stderr }) => Math.max(...(stderr.match(/(?<=^tick )\d+/gm) ?? [0]));
  await until(() => newest(guest) >= 130);
  proxy.stall(60_000);
  const stalledAt = newest(guest);
  // Nothing crosses until both have played on for a second.
  await until(() => Math.min(newest(host), newest(guest)) >= Math.max(stalledAt + 60, 175));
  proxy.stall(0);
  const [first, second] = await Promise.all([host.done, guest.done]);
  const agreed = { ok: true, ticks: 330, hash: first.json.hash, objects: { jumps: ['1@30', '2@160', '1@170'] } };
  expect([first.json, second.json]).toMatchObject([
    { ...agreed, seat: 1 },
    { ...agreed, seat: 2 },
  ]);
  expect([first.json.rollbacks > 0, second.stderr]).toEqual([
    true,
    expect.stringContaining('b.csv:3: online, a player cannot write a reseed row.'),
  ]);
  expect((await folder.rcade('verify host.csv guest.csv --json --state')).lines).toMatchObject([agreed, agreed]);
});

test('Chromium plays against a terminal player through the printed link, keeps its seat over a reload, and they agree', async (context) => {
  const folder = new Folder({ 'game.ts': twoPlayers() });
  const page = await openPage(context);
  const terminal = new Terminal(
    folder,
    [
      'sh',
      '-c',
      `exec "$0" "$1" host game.ts --display terminal --record host.csv --name '<img src=x>'`,
      process.execPath,
      CLI,
    ],
    { columns: 120 },
  );
  const [link] = await terminal.shows(/http:\S+#\w{32}/);
  await terminal.shows(/1 {2}<img src=x> \(you\)\n {2}2 {2}\.\.\./);
  await page.goto(link);
  await page.shows(/seat 2 .*<img src=x> has taken seat 1/);
  await page.runs(30);
  await page.keyboard.press('w');
  terminal.tap('w');
  await page.runs(30);
  await page.reload();
  await page.shows(/seat 2 {2}ping \d+ ms {2}rollback \d+/);
  await page.keyboard.press('ArrowUp');
  await page.runs(60);
  await terminal.shows(/seat 1 {2}ping \d+ ms {2}rollback \d+/);
  terminal.tap('q');
  await page.shows(/The host has ended the match/, '.online');
  await page.save('save replay', folder.path('page.csv'));
  const { lines } = await folder.rcade('verify host.csv page.csv --json --state');
  expect([
    await terminal.exits(),
    lines[0].objects.jumps.map((jump) => jump[0]).sort(),
    await page.locator('img').count(),
  ]).toEqual([0, ['1', '2', '2'], 0]);
  expect(lines).toMatchObject(Array(2).fill({ ok: true, hash: lines[0].hash }));
});

test('on a relay of its own a match outlives its maker, a cut connection comes back, and a spectator catches up', async () => {
  const folder = new Folder({ 'game.ts': twoPlayers(), 'b.csv': `${HEADER}20,1,tap,up\n200,1,tap,up\n` });
  const relay = await serve(folder, 'relay --json');
  const maker = await serve(folder, `host game.ts ${QUIET} --relay ${relay.url} --ticks 420 --record maker.csv`);
  const proxy = await proxyFor(maker.url, 10);
  const guest = join(folder, proxy.link, '--inputs b.csv --record guest.csv');
  await until(() => folder.recordedThrough('guest.csv') > 40);
  maker.child.kill('SIGINT');
  const left = await maker.done;
  proxy.cut();
  const spectator = join(folder, maker.url, '--spectate');
  const [played, watched] = await Promise.all([guest.done, spectator.done]);
  expect([played.json, watched.json]).toMatchObject([
    { ok: true, seat: 2, ticks: 420, objects: { jumps: { length: 2 } } },
    { ok: true, seat: 0, hash: played.json.hash },
  ]);
  expect(
    folder
      .read('guest.csv')
      .match(/\d,(join|leave)/g)
      .sort(),
  ).toEqual(['1,leave', '2,join']);
  expect((await folder.rcade(`verify guest.csv --ticks ${left.json.ticks} --json`)).json.hash).toBe(left.json.hash);
  relay.child.kill();
  expect(await relay.done).toMatchObject({ status: 0, stderr: expect.stringContaining('add --bind 0.0.0.0') });
});

test('a built page makes a room on a relay, and the command line joins it by its link', async (context) => {
  const folder = new Folder({ 'game.ts': twoPlayers(), 'b.csv': `${HEADER}20,1,tap,up\n` });
  const [relay, page] = await Promise.all([serve(folder, 'relay --json'), openPage(context)]);
  await folder.rcade(`build game.ts --out game.html --relay ${relay.url}`);
  await page.goto(`${pathToFileURL(folder.path('game.html'))}`);
  await page.choose('play online');
  await page.shows(/Nobody else can open this link, because the page is a file/, '.online');
  const link = await page.getByLabel('Link to this room').inputValue();
  const { json } = await join(folder, link, '--inputs b.csv --ticks 90').done;
  await page.save('save replay', folder.path('page.csv'));
  expect((await folder.rcade('verify page.csv --ticks 90 --json --state')).json).toMatchObject({
    ok: true,
    hash: json.hash,
    objects: { jumps: ['2@20'] },
  });
  expect(page.problems).toEqual([]);
});

test("a real desync names the tick, and saves each side's replay and checkpoint", async () => {
  const folder = new Folder({ 'game.ts': twoPlayers('if (ram.ticks === 70) ram.objects.pid = process.pid;') });
  const host = await serve(folder, `host game.ts ${QUIET}`);
  const results = await Promise.all([host.done, join(folder, host.url, '').done]);
  expect(results).toMatchObject(
    Array(2).fill({ status: 1, stderr: expect.stringContaining('desync: on tick 120 '), json: { ok: false } }),
  );
  const hashes = results.map(({ json }) => folder.read(json.record).match(/^(60|120),,hash,\w+/gm));
  expect([hashes[0][0] === hashes[1][0], hashes[0][1] === hashes[1][1]]).toEqual([true, false]);
  const files = results.map(({ stderr }) => stderr.match(/rcade studio (\S+-desync-seat\d\.csv) <their file>/)[1]);
  const states = await Promise.all(files.map((file) => folder.rcade(`verify ${file} --json --state`)));
  expect(states.map(({ json }) => [json.ticks, json.hash])).toEqual(hashes.map(([, row]) => [120, row.split(',')[3]]));
});

test('a page and a terminal begin from the checkpoints of each other, and keep their own on a desync', async (context) => {
  const extra = "if (ram.player(1).held.left && typeof document === 'object') ram.objects.inPage = true;";
  const folder = new Folder({ 'game.ts': twoPlayers(extra), 'a.csv': `${HEADER}30,1,tap,up\n` });
  const [host, page] = await Promise.all([serve(folder, `host game.ts ${QUIET} --inputs a.csv`), openPage(context)]);
  await page.goto(host.url);
  await page.shows(/tick [4-9]\d\d /);
  await page.reload();
  await page.shows(/tick ([89]|\d\d)\d\d .*ping/);
  const watcher = join(folder, host.url, '--spectate --record watched.csv');
  await until(() => /,checkpoint,.*,hash,/s.test(folder.read('watched.csv')));
  folder.write('a.csv', `${HEADER}30,1,tap,up\n31,1,press,left\n`);
  await page.shows(/desync: on tick/i, '.online');
  await page.save('save replay', folder.path('page.csv'));
  await page.save('save checkpoint', folder.path('theirs.csv'));
  const ours = (await host.done).stderr.match(/rcade studio (\S+)/)[1];
  await watcher.done;
  const verify = async (args) => (await folder.rcade(`verify ${args} --json --state`)).json;
  const [own, theirs, watched] = await Promise.all([ours, 'theirs.csv', 'watched.csv'].map(verify));
  expect([theirs.ticks, theirs.objects]).toEqual([own.ticks, { ...own.objects, inPage: true }]);
  expect(watched).toMatchObject({ ok: true, objects: { jumps: ['1@30'] } });
  expect([folder.read('page.csv'), page.problems]).toEqual([expect.stringContaining(',checkpoint,start'), []]);
});

test('what differs is refused by name, nothing but the page is served, and an oversized message harms nobody', async () => {
  const source = twoPlayers();
  const folder = new Folder({
    'game.ts': source,
    'edited.ts': `${source}// edited`,
    'copy/crlf.ts': source.replaceAll('\n', '\r\n'),
  });
  const host = await serve(folder, `host game.ts ${QUIET} --ticks 5 --set lives=4`);
  const refusal = async (link, args, at = folder) => {
    const { status, stderr } = await join(at, link, args).done;
    return `${status} ${stderr}`;
  };
  expect(await refusal(host.url, '--game game.ts --set lives=3')).toMatch(
    /^2 .*the settings differ: the room has "lives" at 4/,
  );
  expect(await refusal(host.url, '--game edited.ts')).toMatch(/^2 .*this game has been updated/);
  expect(await refusal(`${host.url}0`, '--game game.ts')).toMatch(/^2 .*no room with this link/);
  expect(await refusal(host.url, '', new Folder())).toMatch(/^2 no bundled game.*"walker".*--game/);
  const { origin } = new URL(host.url);
  const pages = await Promise.all(['/', '/game.ts', '/..%2fgame.ts'].map((path) => fetch(origin + path)));
  expect([pages.map(({ status }) => status), (await pages[0].text()).includes(host.url.split('#')[1])]).toEqual([
    [200, 404, 404],
    false,
  ]);
  const socket = new WebSocket(origin.replace('http', 'ws'));
  await once(socket, 'open');
  socket.send('x'.repeat(300_000));
  expect((await once(socket, 'close'))[0]).toBe(1009);
  const { json } = await join(folder, host.url, '--game copy/crlf.ts').done;
  expect([json.ok, (await host.done).json.hash]).toEqual([true, json.hash]);
  expect(await refusal(host.url, '--game game.ts')).toMatch(/^2 .*the relay cannot be reached/);
  expect(await folder.rcade('host snake')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('snake has one seat'),
  });
});

test("the manual's nginx configuration carries matches over TLS, each room to one of two relays", async (context) => {
  need(context, { nginx: hasProgram('nginx'), openssl: hasProgram('openssl') });
  const folder = new Folder({ 'game.ts': twoPlayers() });
  const relays = await Promise.all([serve(folder, 'relay --json'), serve(folder, 'relay --json')]);
  const subject = '-subj /CN=relay -addext subjectAltName=IP:127.0.0.1';
  await folder.spawn(
    'openssl',
    `req -x509 -newkey rsa:2048 -nodes -days 1 -keyout relay.key -out relay.crt ${subject}`.split(' '),
  ).done;
  const spare = createServer().listen(0, '127.0.0.1');
  await once(spare, 'listening');
  const { port } = spare.address();
  await once(spare.close(), 'close');
  const site = /```nginx.*\n([\s\S]*?)```/
    .exec(readFileSync(`${ROOT}/docs/online.md`, 'utf8'))[1]
    .replace(/10\.0\.0\.(\d):7870/g, (_, number) => new URL(relays[number - 1].url).host)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/ssl', folder.root);
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${folder.path(kind)};`)
    .join(' ');
  const log = "log_format rooms '$arg_room $upstream_addr'; access_log rooms.log rooms;";
  folder.write(
    'nginx.conf',
    `daemon off; master_process off; pid nginx.pid; events {} http { ${scratch} ${log} ${site} }`,
  );
  const nginx = folder.spawn('nginx', ['-p', folder.root, '-c', 'nginx.conf', '-e', 'stderr']);
  await until(
    () => folder.has('nginx.pid'),
    () => nginx.stderr,
  );
  folder.env.NODE_EXTRA_CA_CERTS = folder.path('relay.crt');
  const host = await serve(folder, `host game.ts ${QUIET} --ticks 30 --relay wss://127.0.0.1:${port}/`);
  const [first, second] = await Promise.all([host.done, join(folder, host.url, '').done]);
  expect([host.url.startsWith('https://'), first.json.ok, second.json.hash]).toEqual([true, true, first.json.hash]);
  for (let room = 0; room < 60; room++) {
    const socket = new WebSocket(`wss://127.0.0.1:${port}/?room=r${room % 30}`, { ca: folder.read('relay.crt') });
    await once(socket, 'open');
    socket.close();
    await once(socket, 'close');
  }
  const routes = await until(
    () => folder.read('rooms.log').match(/^r\d+ .*/gm)?.length === 60 && folder.read('rooms.log').match(/^r\d+ .*/gm),
  );
  expect([new Set(routes).size, new Set(routes.map((route) => route.split(' ')[1])).size]).toEqual([30, 2]);
});

test("a host's browser display has a button that copies the link", async (context) => {
  const [folder, page] = [new Folder({ 'game.ts': twoPlayers() }), await openPage(context)];
  const host = folder.start('host game.ts --display browser --json');
  const { url } = JSON.parse(await until(() => host.stdout.match(/.*\n/)?.[0]));
  const output = () => host.stdout + host.stderr;
  await page.goto(
    await until(() =>
      output()
        .match(/http:\/\/127\.0\.0\.1:\d+\//g)
        .find((it) => !url.startsWith(it)),
    ),
  );
  await page.getByRole('button', { name: 'copy link' }).click();
  await page.getByRole('button', { name: 'copied' }).waitFor();
  expect(await page.getByLabel('Link to this room').inputValue()).toBe(url);
});

test('a person is asked for a name once, gets a QR code and a join command, and feels --lag', async () => {
  const folder = new Folder({ 'game.ts': twoPlayers() });
  const host = (flags) => {
    const line = `exec "$0" "$1" host game.ts --display terminal --url http://example.com/ ${flags}`;
    return new Terminal(folder, ['sh', '-c', line, process.execPath, CLI], { columns: 100, rows: 30 });
  };
  const first = host('');
  await first.shows(/1 {2}Player 1 \(you\)[\s\S]*What is your name\?/);
  first.type('\tZoq\x7fë\r');
  await first.shows(/█ +1 {2}Zoë \(you\)/);
  await first.shows(/rcade join "http:\/\/example.com\/\?game=walker&room=\w+#\w+"/);
  await first.shows(/Press Tab to change your name/);
  first.tap('q');
  expect(await first.exits()).toBe(0);
  const second = host('--lag 300:20');
  await second.shows(/1 {2}Zoë \(you\)/);
  expect(Number((await second.shows(/ping ([1-9]\d*) ms/))[1])).toBeGreaterThanOrEqual(280);
  second.tap('q');
  expect(await second.exits()).toBe(0);
});

test('a stopped relay lets its match finish, a program that is started again gets its seat back, and save data is used and kept', async () => {
  const source = walkerSource({
    fields: 'players: 2, saveData: { best: 0 },',
    extra: 'ram.objects.best ??= ram.saveData.best; ram.saveData.best = 15;',
  });
  const folder = new Folder({ 'game.ts': source, 'data/saves/walker.json': '{"best":9}' });
  const relay = await serve(folder, 'relay --json');
  const host = await serve(folder, `host game.ts ${QUIET} --relay ${relay.url} --name ada --record host.csv`);
  const crashing = join(folder, host.url, '--name bob');
  await until(() => folder.recordedThrough('host.csv') > 0);
  relay.child.kill();
  await until(() => relay.stderr.includes('for 1 match to finish'));
  crashing.child.kill('SIGKILL');
  await crashing.done;
  const [again, stranger] = [folder, new Folder({ 'game.ts': source })].map((at) =>
    join(at, host.url, '--name bob --game game.ts --ticks 5'),
  );
  expect([(await again.done).json.seat, (await stranger.done).json.seat]).toEqual([2, 0]);
  host.child.kill();
  expect([(await host.done).json.ok, (await relay.done).status]).toEqual([true, 0]);
  expect([(await host.done).json.objects.best, folder.read('data/saves/walker.json')]).toEqual([9, '{"best":15}']);
});
