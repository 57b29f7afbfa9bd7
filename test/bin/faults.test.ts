import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { RAM } from 'rcade';
import { describe, expect, test } from 'vitest';
import { CLI, Folder, ROOT, sleep, until } from '../support/folder.js';
import { HEADER, romOf, walkerSource } from '../support/games.js';
import { need } from '../support/needs.js';
import { Terminal } from '../support/terminal.js';

const BUSY = `${HEADER}${Array.from({ length: 3000 }, (_, tick) => `${tick},1,tap,${tick % 7 < 3 ? 'left' : 'up'}\n`).join('')}`;

async function expectAllToVerify(folder, count) {
  const { lines, stderr } = await folder.rcade('verify data/replays --json');
  expect([stderr, lines.filter(({ ok }) => !ok)]).toEqual(['', []]);
  expect(lines.length).toBeGreaterThanOrEqual(count);
  return lines;
}

test('after kill -9 at a hundred random moments, every recording verifies', async () => {
  // It runs in turbo, and goes back and cuts the future, so that files are being added to, written anew and made.
  const commands = Array.from(
    { length: 9 },
    (_, i) => `${0.1 + 0.2 * i},/back 200\n${0.12 + 0.2 * i},/cut\n${0.15 + 0.2 * i},wasd\n`,
  );
  const folder = new Folder({ 'inputs.csv': `timestamp,text\n0,/turbo\n0," "\n${commands.join('')}` });
  const { rng } = RAM.init(romOf(), { seed: 'kill' });
  const moments = Array.from({ length: 100 }, () => rng.int(0, 1000));
  const killOneAfterAnother = async (_, worker) => {
    const env = { ...folder.env, RCADE_DATA: folder.path(`data/replays/${worker}`) };
    for (let moment = moments.pop(); moment !== undefined; moment = moments.pop()) {
      const before = folder.list(`data/replays/${worker}/replays`).length;
      const game = folder.spawn(process.execPath, [CLI, 'run', 'snake', '--display', 'none'], { env });
      await until(() => folder.list(`data/replays/${worker}/replays`).length > before);
      await sleep(moment);
      game.child.kill('SIGKILL');
      expect((await game.done).status).toBe(null);
    }
  };
  await Promise.all(Array.from({ length: 5 }, killOneAfterAnother));
  const lines = await expectAllToVerify(folder, 100);
  expect(lines.filter(({ matched }) => matched > 0).length).toBeGreaterThan(20);
});

test('when the disk takes no more, the player is told once, play goes on, and what was written verifies', async () => {
  const folder = new Folder({ 'inputs.csv': BUSY });
  // No file may grow past 1 kB, which fails in the middle of a write as a full disk does.
  const args = [
    '-c',
    'ulimit -f 2; exec "$@"',
    'sh',
    process.execPath,
    CLI,
    ...'run snake --display none --ticks 180 --json'.split(' '),
  ];
  const { json, stderr, status } = await folder.spawn('sh', args).done;
  expect([status, json.ticks, stderr.match(/cannot write.*Play goes on/g).length]).toEqual([0, 180, 1]);
  const [{ ticks }] = await expectAllToVerify(folder, 1);
  expect([ticks > 0, ticks < 180, folder.list('data/replays').length]).toEqual([true, true, 1]);
});

test('with a read-only data folder, the player is told once, and of each save that fails', async (context) => {
  // Permissions do not stop root.
  const user = process.getuid() === 0 ? { uid: 65_534, gid: 65_534 } : {};
  need(context, { 'a Node that any user can run': spawnSync(process.execPath, ['-v'], user).status === 0 });
  const folder = new Folder({ 'inputs.csv': 'timestamp,text\n0.1,/save 1\n', 'data/replays/.keep': '' });
  for (const part of ['package.json', 'dist/bin', 'dist/games', 'games/snake'])
    cpSync(join(ROOT, part), folder.path(part), { recursive: true });
  for (const path of ['data/replays', 'data', '.']) chmodSync(folder.path(path), 0o555);
  const args = 'dist/bin/rcade.cjs run snake --display none --ticks 70 --json'.split(' ');
  const { json, stderr } = await folder.spawn(process.execPath, args, user).done;
  spawnSync('chmod', ['-R', 'u+w', folder.root]);
  expect(json).toMatchObject({ ok: true, ticks: 70, record: null });
  expect(stderr).toMatch(/^.*replays.*permission was denied. Play goes on.*\n.*savestates.*permission was denied.\n$/);
});

test('a terminal that hangs up ends the game, and its recording is whole', async () => {
  const folder = new Folder({ 'game.ts': walkerSource() });
  const run = `"${process.execPath}" "${CLI}" run game.ts --display terminal 2>errors; echo $? >status`;
  const terminal = new Terminal(folder, ['sh', '-c', `trap : HUP; ${run}`]);
  await terminal.reaches(10);
  terminal.process.destroy();
  await until(() => folder.read('status'));
  expect([folder.read('status'), folder.read('errors')]).toEqual([
    '0\n',
    expect.stringMatching(/^walker.*\nRecorded to .*\n$/),
  ]);
  expect(folder.read(folder.list('data/replays')[0])).toMatch(/\d\d,,end,\n$/);
  await expectAllToVerify(folder, 1);
});

test('games that start and save at the same moment each get a recording, and leave a whole savestate', async () => {
  const saves = Array.from({ length: 50 }, (_, i) => `${i / 50},/save 1\n`).join('');
  const folder = new Folder({ 'inputs.csv': `timestamp,text\n${saves}` });
  const runs = await Promise.all([1, 2, 3, 4].map(() => folder.rcade('run snake --display none --ticks 70 --json')));
  const verified = await expectAllToVerify(folder, 4);
  expect(verified.map(({ hash }) => hash).sort()).toEqual(runs.map(({ json }) => json.hash).sort());
  expect([(await folder.rcade('verify data/savestates')).status, folder.list('data/savestates').length]).toEqual([
    0, 1,
  ]);
});

describe('clearing out the data folder', () => {
  const automatic = (index) => `data/replays/snake-2020-01-01-${100_000 + index}.csv`;
  const age = (folder, name, seconds = 0) => utimesSync(folder.path(name), 1e9 + seconds, 1e9 + seconds);

  test("keeps the newest 200 recordings, and all that is the user's", async () => {
    const precious = [
      'savestates/snake-1.csv',
      'screenshots/snake-2020-01-01-100000.png',
      'replays/best.csv',
      'replays/snake-2020-01-01-100000-studio.csv',
    ];
    const folder = new Folder(
      Object.fromEntries([...precious, 'replays/.snake.csv.0123abcd.tmp'].map((name) => [`data/${name}`, HEADER])),
    );
    await folder.rcade(`run snake --display none --ticks 1 --record ${automatic(900)}`);
    folder.write(automatic(901), folder.read(automatic(900)));
    await folder.rcade(`replay ${automatic(901)} --display none`);
    for (const name of ['replays', 'savestates', 'screenshots'].flatMap((part) => folder.list(`data/${part}`)))
      age(folder, name);
    for (let index = 1; index <= 300; index++) {
      folder.write(automatic(index), HEADER);
      age(folder, automatic(index), index);
    }
    const { json } = await folder.rcade('run snake --display none --ticks 1 --json');
    expect(
      [json.record, ...precious.map((name) => `data/${name}`), ...[900, 901, 102].map(automatic)].filter(
        (name) => !folder.has(name),
      ),
    ).toEqual([]);
    expect(folder.list('data/replays')).toHaveLength(200 + 4);
  });

  test('keeps 100 MiB of them', async () => {
    const folder = new Folder();
    for (let index = 1; index <= 30; index++) {
      folder.write(automatic(index), '');
      truncateSync(folder.path(automatic(index)), 9 * 2 ** 20);
    }
    await folder.rcade('run snake --display none --ticks 1');
    expect(folder.list('data/replays')).toHaveLength(1 + 11);
  });
});
