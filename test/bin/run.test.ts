import { renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLI, Folder, until } from '../support/folder.js';
import { HEADER, walkerSource } from '../support/games.js';

const RUN = 'run game.ts --display none --seed s --json --record run.csv';
const withGame = (files = {}, source = {}) => new Folder({ 'game.ts': walkerSource(source), ...files });

describe('following a file', () => {
  test('rows appended 1 s and 10 s late end at the hash of the same rows on time', async () => {
    const rows = { 60: '30,1,tap,left\n', 600: '40,1,press,right\n' };
    const runs = Object.entries(rows).map(async ([lateness, row]) => {
      const folder = withGame({ 'inputs.csv': HEADER, 'on-time.csv': HEADER + row });
      const ticks = Number(lateness) + 240;
      const game = folder.start(`${RUN} --ticks ${ticks}`);
      await until(() => folder.recordedThrough('run.csv') >= 40 + Number(lateness));
      folder.append('inputs.csv', row);
      const { json } = await game.done;
      const { lines } = await folder.rcade(
        `verify on-time.csv run.csv --game game.ts --seed s --ticks ${ticks} --json`,
      );
      expect(json).toMatchObject({ ticks, rollbacks: 1, ok: true, record: folder.path('run.csv') });
      expect(lines).toMatchObject([{ hash: json.hash }, { hash: json.hash, ok: true, matched: ticks / 60 }]);
    });
    await Promise.all(runs);
  });

  test('the file may appear later and be replaced by an editor, and a bad row does not stop play', async () => {
    const folder = withGame();
    const game = folder.start(`${RUN} --state --inputs moves.csv`);
    await until(() => folder.recordedThrough('run.csv') > 10);
    expect(folder.has('moves.csv')).toBe(false);
    folder.write('moves.csv', `${HEADER}1,1,tap,lefft\n2,1,tap,left\n`);
    await until(() => folder.read('run.csv').includes('tap,left'));
    folder.write('saved', `${HEADER}1,1,tap,lefft\n2,1,tap,right\n`);
    renameSync(folder.path('saved'), folder.path('moves.csv'));
    await until(() => folder.read('run.csv').includes('tap,right'));
    game.child.kill('SIGINT');
    const { json, stderr, status } = await game.done;
    expect([status, json.objects.dot.x, folder.read('run.csv').includes('tap,left')]).toEqual([0, 4, false]);
    expect(stderr.match(/moves.csv.*/g)).toEqual(['moves.csv:2: walker has no action "lefft". Did you mean "left"?']);
  });

  test('rcade listen feeds keys and commands to a game in another process', async () => {
    const folder = withGame();
    const game = folder.start(`${RUN} --state`);
    await until(() => folder.recordedThrough('run.csv') > 10);
    const listener = folder.start('listen');
    listener.child.stdin.write('d\n');
    await until(() => folder.read('run.csv').includes('tap,right'));
    listener.child.stdin.write('/pause\n/rollback\n/save 1\n/tick\n/tick\n/save 2\n=d,"x"\n/resume\n');
    await until(() => folder.read('run.csv').includes('esc:=d'));
    listener.child.stdin.end('/quit\n');
    const [{ json }, { status }] = await Promise.all([game.done, listener.done]);
    const { lines } = await folder.rcade('verify data/savestates run.csv --json');
    expect([status, json.objects.dot.x, lines[1].ticks - lines[0].ticks, lines[2].hash]).toEqual([0, 5, 2, json.hash]);
    expect(json.rollbacks).toBeGreaterThanOrEqual(1);
    expect(folder.read('inputs.csv')).toMatch(/^timestamp,text\n\d{10}\.\d{5},d\n[\s\S]*,"esc:=d,""x"""\n/);
  });

  test('rcade listen refuses a tick-form file, and adds to any other without wiping it', async () => {
    const folder = new Folder({ 'inputs.csv': HEADER, 'r.csv': '"text";"timestamp"\n"w";"5"' });
    expect(await folder.rcade('listen')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('inputs.csv is in the tick form'),
    });
    const listener = folder.start('listen --inputs r.csv');
    listener.child.stdin.end('a\n');
    await listener.done;
    expect([folder.read('inputs.csv'), folder.read('r.csv')]).toEqual([
      HEADER,
      expect.stringMatching(/^"text";"timestamp"\n"w";"5"\na;[\d.]+\n$/),
    ]);
  });

  test('a followed recording gives the run its seed and its end', async () => {
    const folder = withGame({ 'inputs.csv': `${HEADER}0,,seed,kept\n3,1,tap,left\n9,,end,\n` });
    const played = await folder.rcade('run game.ts --display none --json');
    expect(played.json).toMatchObject({
      seed: 'kept',
      ticks: 9,
      hash: (await folder.rcade('verify inputs.csv --game game.ts --json')).json.hash,
    });
  });
});

describe('recording', () => {
  test('with no display the last frame is printed, and the run is recorded in the data folder', async () => {
    const folder = withGame({}, { extra: "ram.echo = 'hello';" });
    const { stdout, stderr, status } = await folder.rcade('run game.ts --ticks 5 --stats');
    expect([status, stdout.split('\n').map((line) => line.trimEnd())]).toEqual([
      0,
      ['', '', '      []', '', '', '', 'hello', ''],
    ]);
    const [recording] = folder.list('data/replays');
    expect(stderr).toMatch(
      new RegExp(
        `^No window: .*\nwalker, seed \\w+: 5 ticks.*\n.*tick .*\nrollbacks 0 .*\nRecorded to .*${recording}\n$`,
      ),
    );
    const replayed = await folder.rcade('replay --display none --json');
    expect([replayed.json.ticks, stderr.includes(replayed.json.hash), folder.list('data/replays').length]).toEqual([
      5,
      true,
      1,
    ]);
  });

  test('after kill -9 the recording verifies, and reaches the last second played', async () => {
    const folder = withGame(
      { 'inputs.csv': `${HEADER}5,1,press,left\n` },
      { extra: "if (ram.ticks === 290) process.kill(process.pid, 'SIGKILL');" },
    );
    expect((await folder.rcade(RUN)).status).toBe(null);
    const { json } = await folder.rcade('verify run.csv --json');
    expect([json.ok, json.matched, json.ticks >= 290 - 60]).toEqual([true, 1, true]);
  });

  test('an existing file is not overwritten without --force, and the followed file never is', async () => {
    const folder = withGame({ 'run.csv': 'precious' });
    expect(await folder.rcade(`${RUN} --ticks 1`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/run.csv already exists.*--force/),
    });
    expect((await folder.rcade(`${RUN} --ticks 1 --force --inputs run.csv`)).status).toBe(2);
    expect(folder.read('run.csv')).toBe('precious');
    expect((await folder.rcade(`${RUN} --ticks 1 --force`)).status).toBe(0);
  });

  test('a data folder that cannot be written is reported once, and play goes on', async () => {
    const { json, stderr } = await withGame({ data: 'a file' }).rcade('run game.ts --display none --json --ticks 70');
    expect([json.ticks, json.record, stderr.match(/cannot write/g).length]).toEqual([70, null, 1]);
  });

  test('a cartridge that throws shows its own file, line and tick, and the recording replays the crash', async () => {
    const folder = withGame(
      {
        'inputs.csv': `${HEADER}12,1,tap,up\n`,
        'lib/help.ts': 'type T = number;\n\nexport function jump(): T {\n  return (undefined as any).height;\n}\n',
      },
      { top: "import { jump } from './lib/help';", extra: 'if (ram.actions.up) jump();' },
    );
    const message =
      /^lib\/help.ts:4: walker failed in custom on tick 12: TypeError: .*height.*\n {2}called from game.ts:9\n/;
    const played = await folder.rcade(RUN);
    expect(played).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(message),
      json: { ok: false, ticks: 12, record: folder.path('run.csv') },
    });
    expect(await folder.rcade('verify run.csv')).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });
});

test.each([
  ['ram.objects.dot.sprite = "dto";', /in draw on tick 30: there is no sprite "dto"/, 0],
  [
    'if (ram.ticks === 13) ram.objects.act = new WeakRef({});',
    /cannot be saved on tick 20: objects.act is a WeakRef/,
    1,
  ],
])('after %s the run is still recorded, and named in the JSON', async (extra, message, verified) => {
  const folder = withGame({}, { extra });
  const { status, json } = await folder.rcade(`${RUN} --ticks 30`);
  expect([status, json]).toMatchObject([
    1,
    { game: 'walker', error: expect.stringMatching(message), record: folder.path('run.csv') },
  ]);
  expect(await folder.rcade('verify run.csv --json')).toMatchObject({ status: verified, json: { ticks: json.ticks } });
});

describe('savestates', () => {
  test('a slot lasts across runs, and --from continues any replay', async () => {
    const folder = withGame({
      'save.csv': 'timestamp,text\n0,d\n0.2,/pause\n0.2,/seek 5000\n0.5,/save 4\n0.5,/quit\n',
      'load.csv': 'timestamp,text\n0,/load 4\n',
    });
    await folder.rcade('run game.ts --display none --seed first --inputs save.csv');
    const loaded = await folder.rcade(`${RUN} --inputs load.csv --ticks 5010`);
    const continued = await folder.rcade(
      'run game.ts --display none --json --from data/savestates/walker-4.csv --ticks 5010',
    );
    const { lines } = await folder.rcade('verify run.csv data/savestates --ticks 5010 --json');
    expect([loaded.json, continued.json, ...lines]).toMatchObject(
      Array(4).fill({ ok: true, seed: 'first', ticks: 5010, hash: lines[1].hash }),
    );
  });
});

describe('--watch', () => {
  const source = {
    top: "import { WIND } from './wind.js';",
    extra: "ram.objects.dot.y += WIND; if (WIND === 3 && ram.ticks === 105) throw new Error('gale');",
  };

  test('a save replays the same inputs through the new code to the same tick, and bad code is turned away', async () => {
    const folder = withGame(
      { 'wind.ts': 'export const WIND = 0;', 'inputs.csv': 'timestamp,text\n0,d\n0.1,/pause\n0.1,/seek 100\n' },
      source,
    );
    const game = folder.start(`${RUN} --watch --state`);
    const save = async (code, answer) => {
      const from = game.stderr.length;
      folder.write('wind.ts', code);
      await until(
        () => answer.test(game.stderr.slice(from)),
        () => game.stderr,
      );
    };
    await until(() => folder.recordedThrough('run.csv') === 99);
    await save('export const WIND = ;', /^wind.ts:1: Unexpected ";"/);
    await save("export const WIND = 1;\nthrow new Error('oops');", /^wind.ts:2: the cartridge failed to load: oops/);
    await save('export const WIND = 2;', /old code is kept in .*run.csv\nReloaded walker on tick 100/);
    await save('export const WIND = 3;', /Reloaded/);
    folder.append('inputs.csv', `${Date.now() / 1000},/tick 10\n`);
    await until(
      () => /^game.ts:9: .* tick 105: gale\n.*run-3.csv/m.test(game.stderr),
      () => game.stderr,
    );
    game.child.kill();
    const { json, status } = await game.done;
    expect([status, json.ticks, json.objects.dot, json.record]).toMatchObject([
      0,
      105,
      { x: 4, y: 2 + 2 * 105 },
      folder.path('run-4.csv'),
    ]);
    for (const [wind, file] of [
      [0, 'run.csv'],
      [2, 'run-2.csv'],
      [2, 'run-4.csv'],
    ]) {
      folder.write('wind.ts', `export const WIND = ${wind};`);
      expect((await folder.rcade(`verify ${file} --json`)).json).toMatchObject({ ok: true, matched: 2 });
    }
  });

  test('a save that drops an action goes on without its inputs, which the old recording keeps', async () => {
    const folder = withGame({ 'inputs.csv': `${HEADER}1,1,tap,up\n2,1,tap,left\n` });
    const game = folder.start(`${RUN} --watch`);
    await until(() => folder.recordedThrough('run.csv') > 5);
    folder.write('game.ts', walkerSource({ fields: "keybinds: { a: 'left', d: 'right' }," }));
    await until(() => game.stderr.includes('without the inputs'));
    game.child.kill();
    await game.done;
    expect(['run.csv', 'run-2.csv'].map((name) => folder.read(name).match(/(?<=tap,).*/g))).toEqual([
      ['up', 'left'],
      ['left'],
    ]);
  });

  test('rcade replay follows the edits that are saved to its file', async () => {
    const folder = withGame(
      { 'r.csv': `${HEADER}3,1,tap,left\n20,,end,\n` },
      { extra: "if (ram.ticks === 19) console.error('at', ram.objects.dot.x);" },
    );
    const game = folder.start('replay r.csv --game game.ts --display none --watch --json');
    await until(() => game.stderr.includes('at 2'));
    folder.write('r.csv', `${HEADER}3,1,tap,rihgt\n`);
    await until(() => game.stderr.includes('r.csv:2: walker has no action'));
    folder.write('r.csv', `${HEADER}3,1,tap,right\n20,,end,\n`);
    await until(() => game.stderr.includes('at 4'));
    game.child.kill();
    expect((await game.done).json.hash).toBe((await folder.rcade('verify r.csv --game game.ts --json')).json.hash);
  });
});

describe('wrong calls', () => {
  test.each([
    ['run snak', 2, /there is no game "snak". Did you mean "snake"\?/],
    ['run game', 2, /Did you mean "game.ts"\?/],
    ['run missing.ts', 2, /missing.ts: there is no such file/],
    ['run empty.ts', 2, /empty.ts: this is not a cartridge/],
    ['run broken.ts', 2, /^broken.ts:2: /],
    ['run wide.ts', 1, /^wide.ts:3: .*screen.width must be a whole number/],
    ['run snake --set sped=1', 2, /--set: snake has no setting "sped"/],
    ['run snake --ticks soon', 2, /must be a whole number/],
    ['run snake --display window', 2, /no window: .*Try --display terminal/],
    ['run snake --display terminal', 2, /needs standard output to be a terminal/],
    ['run snake --from missing.csv', 2, /missing.csv: cannot read it: there is no such file/],
    ['run', 2, /no display for a menu, so name a game: .*snake/],
    ['run snake --key j=lefft', 2, /--key: snake has no action "lefft"/],
    ['replay', 2, /no run has been recorded yet/],
    ['dance', 2, /unknown command/],
  ])('rcade %s exits with %i and says why', async (args, status, message) => {
    const folder = withGame({
      'empty.ts': '',
      'broken.ts': '\nlet = = 1',
      'wide.ts': walkerSource().replace('16', '1.5'),
    });
    const result = await folder.rcade(args);
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
  });

  test('a closed pipe loses no recording', async () => {
    const folder = withGame();
    const game = folder.spawn(process.execPath, [CLI, ...'run game.ts --ticks 20 --record run.csv'.split(' ')]);
    game.child.stdout.destroy();
    game.child.stderr.destroy();
    expect([(await game.done).status, folder.read('run.csv').endsWith('20,,end,\n')]).toEqual([0, true]);
  });
});

test('rcade list shows the bundled games and the cartridges that were run, which load from a folder too', async () => {
  const folder = new Folder({ 'mine/index.ts': walkerSource() });
  await folder.rcade('run mine --display none --ticks 0');
  expect((await folder.rcade('list')).stdout).toMatch(
    /^snake +64x44 +1 player +speed=8 size=20\nwalker +.*mine\/index.ts\n/m,
  );
});
