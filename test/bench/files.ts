import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawn } from '@lydell/node-pty';
import { parse } from 'csv-parse/sync';
import { ramFor, replayOf } from '../../engine/play/replay.js';
import { readDocument } from '../../inputs/files/read.js';
import { assertSame, race, report } from './measure.js';
import { swarm } from './workloads.js';

const CLI = resolve('dist/bin/rcade.js');
const folder = mkdtempSync(join(tmpdir(), 'rcade-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
// Either of these slows the start of Node itself, which would flatter the ratio.
const { NODE_EXTRA_CA_CERTS, NODE_OPTIONS, ...inherited } = process.env;
const env = { ...inherited, RCADE_DATA: folder, TERM: 'xterm-256color', COLORTERM: 'truecolor', SDL_AUDIODRIVER: 'dummy' };

/** Returns a function that reads such a replay, checks it against the cartridge, and fills a RAM's table. */
export function replayWith(count) {
  const [path, rom] = [join(folder, `${count}.csv`), swarm(1)];
  const rows = Array.from({ length: count }, (_, i) => `${3 * i},${1 + (i % 2)},${i % 4 < 2 ? 'press' : 'release'},push\n`);
  writeFileSync(path, `tick,player,event,value\n${rows.join('')}`);
  return Object.assign(() => ramFor(rom, replayOf(readDocument(path), rom), false), { path });
}

export function reading() {
  const read = replayWith(1_000_000);
  const parseAlone = () => parse(readFileSync(read.path));
  const times = race(read, parseAlone, { calls: 1, rounds: 7, warmUp: 1 });
  assertSame([...read().inputs].map((row) => Object.values(row).join()).join('\n'), parseAlone().slice(1).join('\n'));
  report('reading a replay of 1000000 rows', 'csv-parse alone', times, { within: 1.5 });
}

export function starting() {
  const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, env, stdio: 'pipe' });
  node(CLI, ...'run snake --display none --ticks 10 --record tiny.csv'.split(' '));
  const times = race(
    () => node(CLI, 'verify', 'tiny.csv'),
    () => node('-e', '0'),
    { calls: 1 },
  );
  report('`rcade verify` on a tiny replay', '`node -e 0`', times, { within: 3 });
}

/** Snake's demo plays for 25 s in a pty, after 5 s to start up. The time is all of its threads', from Linux's /proc. */
export async function terminal() {
  const demo = resolve('games/snake/demo.csv');
  const args = [CLI, 'run', 'snake', '--display', 'terminal', '--inputs', demo];
  const game = spawn(process.execPath, args, { cwd: folder, env, cols: 80, rows: 24 });
  let written = 0;
  game.onData((text) => {
    written += text.length;
  });
  const busyMs = () => {
    const [user, system] = readFileSync(`/proc/${game.pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
    return 10 * (Number(user) + Number(system));
  };
  const ours = [];
  await sleep(5000);
  while (ours.length < 5) {
    const [before, writtenBefore] = [busyMs(), written];
    await sleep(5000);
    ours.push((busyMs() - before) / 5);
    assertSame(written > writtenBefore, true);
  }
  game.kill();
  report('processor time for a second of Snake in a terminal', 'a whole core', { ours, theirs: ours.map(() => 1000) }, { within: 0.03 });
}
