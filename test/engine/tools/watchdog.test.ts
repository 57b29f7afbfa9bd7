import { expect, test } from 'vitest';
import { Folder, until } from '../../support/folder.js';
import { walkerSource } from '../../support/games.js';
import { Terminal } from '../../support/terminal.js';

/** It never returns, but it sleeps instead of spinning, which spares the other tests' CPU. */
const ENDLESS = 'for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);';
const stuckOn = (tick) => walkerSource({ extra: `if (ram.ticks === ${tick}) { console.error('stuck'); ${ENDLESS} }` });
const MESSAGE = /game\.ts:9: walker failed in custom on tick 30: it was still running after \d s/;

test('SIGINT, SIGTERM and SIGHUP end an endless loop, with its line and tick, and the recording is kept', async () => {
  const stopWith = async (signal) => {
    const folder = new Folder({ 'game.ts': stuckOn(30) });
    const game = folder.start('run game.ts --display none --record run.csv');
    await until(() => game.stderr.includes('stuck'));
    game.child.kill(signal);
    const { status, stderr } = await game.done;
    expect([status, stderr, folder.read('run.csv')]).toEqual([
      1,
      expect.stringMatching(MESSAGE),
      expect.stringContaining('31,,end,'),
    ]);
    return folder;
  };
  const [folder] = await Promise.all(['SIGINT', 'SIGTERM', 'SIGHUP'].map(stopWith));
  const verifying = folder.start('verify run.csv');
  await until(() => MESSAGE.test(verifying.stderr));
  verifying.child.kill('SIGINT');
  expect((await verifying.done).status).not.toBe(0);
});

test('Ctrl-C in the terminal ends an endless loop in draw, and the terminal is restored', async () => {
  const fields = `draw(scene, ram) { if (ram.ticks >= 30) { ${ENDLESS} } },`;
  const folder = new Folder({ 'game.ts': walkerSource({ fields }) });
  const terminal = new Terminal(folder, 'run game.ts --display terminal');
  await terminal.shows('walker failed in draw');
  terminal.type('\x03');
  expect([await terminal.exits(), terminal.emulator.buffer.active.type]).toEqual([1, 'normal']);
  expect(terminal.text).toMatch(/game\.ts:\d+: walker failed in draw on tick \d+: it was still running/);
});

test('a tick that was cut short is tried again, and the run has the hash of the straight run', async () => {
  // It is slow the first time. A module variable could not tell, since it is rolled back.
  const slow = `if (ram.ticks === 5 && !process.env.TRIED) { process.env.TRIED = 'yes'; ${ENDLESS} }`;
  const folder = new Folder({
    'game.ts': walkerSource({ extra: `ram.objects.trail++; ${slow}` }),
    'quick.ts': walkerSource({ extra: 'ram.objects.trail++;' }),
  });
  const play = (game) => folder.rcade(`run ${game} --display none --seed 1 --ticks 10 --json`);
  const [played, quick] = await Promise.all([play('game.ts'), play('quick.ts')]);
  expect([played.json.hash, played.stderr]).toEqual([quick.json.hash, expect.stringContaining('Trying again for')]);
});

test('under --watch, a file that is broken from the start, and each kind of endless loop, waits for the next save', async () => {
  const folder = new Folder({ 'game.ts': 'export default (' });
  const game = folder.start('run game.ts --watch --display none --ticks 40 --json');
  const save = async (expected, source) => {
    await until(
      () => expected.test(game.stderr),
      () => `${expected} in ${game.stderr}`,
    );
    folder.write('game.ts', source);
  };
  await save(/game\.ts:1: .*\nWaiting for the next save/, stuckOn(30));
  await save(/tick 30: it was still running after 4 s/, walkerSource({ top: ENDLESS }));
  await save(/game\.ts:1: the cartridge failed to load: it was still running/, walkerSource());
  expect((await game.done).json).toMatchObject({ ok: true, ticks: 40 });
});
