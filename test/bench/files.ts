import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawn } from '@lydell/node-pty';
import { parse } from 'csv-parse/sync';
import { replayOf } from '../../engine/replay/load.js';
import { machineFor } from '../../engine/replay/start.js';
import { readDocument } from '../../inputs/files/read.js';
import { assertSame, race, report, wallTime } from './measure.js';
import { swarm } from './workloads.js';

const CLI = resolve('dist/bin/rcade.cjs');
export const folder = mkdtempSync(join(tmpdir(), 'rcade-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
// Either of these slows the start of Node itself, which would flatter the ratio.
const { NODE_EXTRA_CA_CERTS, NODE_OPTIONS, ...inherited } = process.env;
const env = {
  ...inherited,
  RCADE_DATA: folder,
  TERM: 'xterm-256color',
  COLORTERM: 'truecolor',
  SDL_AUDIODRIVER: 'dummy',
};

export const rcade = (...args) => spawnSync(process.execPath, [CLI, ...args], { cwd: folder, env, encoding: 'utf8' });

/** Returns a function that reads such a replay, checks it against the cartridge, and fills a RAM's table. */
export function replayWith(count, quote = '') {
  const [path, rom] = [join(folder, `${count}.csv`), swarm(1)];
  const rows = Array.from(
    { length: count },
    (_, i) => `${3 * i},${1 + (i % 2)},${i % 4 < 2 ? 'press' : 'release'},${quote}push${quote}\n`,
  );
  writeFileSync(path, `tick,player,event,value\n${rows.join('')}`);
  return Object.assign(() => machineFor(rom, replayOf(readDocument(path), rom), false).ram, { path });
}

export function reading(quote) {
  const read = replayWith(1_000_000, quote);
  const parseAlone = () => parse(readFileSync(read.path));
  const times = race(read, parseAlone, { calls: 1, rounds: 3, warmUp: 1 });
  assertSame([...read().inputs].map((row) => Object.values(row).join()).join('\n'), parseAlone().slice(1).join('\n'));
  report(`reading a replay of 1000000 rows${quote && ', with quoted cells'}`, 'csv-parse alone', times, {
    within: 1.6,
  });
}

export function starting() {
  const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, env, stdio: 'pipe' });
  node(CLI, ...'run snake --display none --ticks 10 --record tiny.csv'.split(' '));
  const times = race(
    () => node(CLI, 'verify', 'tiny.csv'),
    () => node('-e', '0'),
    // The work is done by other processes, so this row is measured by the wall clock.
    { calls: 1, rounds: 21, clock: wallTime },
  );
  report('`rcade verify` on a tiny replay', '`node -e 0`', times, { within: 3 });
}

/** Processor time a second, of all threads, for a program in a pty. It has 5 s to start, and then five samples of 5 s. */
async function busyMs(args) {
  const program = spawn(process.execPath, args, { cwd: folder, env, cols: 80, rows: 24 });
  let written = 0;
  program.onData((text) => {
    written += text.length;
  });
  const used = () => {
    const [user, system] = readFileSync(`/proc/${program.pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
    return 10 * (Number(user) + Number(system));
  };
  const ours = [];
  await sleep(5000);
  while (ours.length < 5) {
    const [before, writtenBefore] = [used(), written];
    await sleep(5000);
    ours.push((used() - before) / 5);
    assertSame(written > writtenBefore, true);
  }
  program.kill();
  return { ours, theirs: ours.map(() => 1000) };
}

/** It reads Linux's /proc. */
export async function terminal() {
  const snake = await busyMs([
    CLI,
    'run',
    'snake',
    '--display',
    'terminal',
    '--inputs',
    resolve('games/snake/demo.csv'),
  ]);
  report("a second of Snake's demo in a terminal, with sound", 'a whole core', snake, { within: 0.05 });
  const idle = await busyMs(['-e', "let n = 0; setInterval(() => ++n % 60 || process.stdout.write('.'), 1000 / 60)"]);
  report('the floor under that: a 60 Hz timer that does nothing', 'a whole core', idle);
}
