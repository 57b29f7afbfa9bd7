// Prints how far the search gets in each game. Name some rows to run only those: `npm run bench:explore -- hopper jobs`.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findGame } from '../../engine/loader/find.js';
import { load } from '../../engine/loader/load.js';
import { readReplay } from '../../engine/loader/open-replay.js';
import { explore } from '../../engine/tools/explore/explore.js';
import { verifyReplay } from '../../engine/tools/verify.js';
import { playAtRandom } from './explore-random-play.js';

const SEEDS = (process.env.SEEDS ?? '1,2,3,4,5').split(',');
const out = mkdtempSync(join(tmpdir(), 'rcade-bench-'));

const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
const count = (value) => (value < Infinity ? Math.round(value).toLocaleString('en') : 'not found');
const spread = (values, show = count) => `${show(median(values))} (${values.map(show).join(' / ')})`;
const demoOf = (game) => join(dirname(findGame(game)), 'demo.csv');
/** In seconds, of all threads together. */
const cpuTime = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

async function eachSeed(work) {
  const results = [];
  for (const seed of SEEDS) results.push(await work(seed));
  return results;
}

/** Searches until `isDone`, and gives the ticks and the seconds at the end of each round. */
async function rounds(game, options, isDone = () => false) {
  const stop = new AbortController();
  const [cpu, wall] = [cpuTime(), performance.now()];
  const points = [];
  const onProgress = (progress) => {
    points.push({ ...progress, cpu: cpuTime() - cpu, wall: (performance.now() - wall) / 1000 });
    if (isDone(progress)) stop.abort();
  };
  const { findings } = await explore(game, { ...options, out, onProgress, signal: stop.signal });
  return { points, goal: findings.find(({ kind }) => kind === 'goal') };
}

async function reach(game, budget, { usesCell = true, randomBudget = budget } = {}) {
  const { rom, explore: own } = await load(findGame(game));
  const hints = { goals: own.goals };
  const runs = await eachSeed(async (seed) => {
    const options = { seed, budget, jobs: 1, ...(!usesCell && { hints }) };
    const { points, goal } = await rounds(rom, options, ({ findings }) => findings.some(({ kind }) => kind === 'goal'));
    return goal ? { ticks: goal.searched, cpu: points.at(-1).cpu } : { ticks: Infinity, cpu: Infinity };
  });
  const found = `${spread(runs.map(({ ticks }) => ticks))} ticks, ${spread(runs.map(({ cpu }) => cpu))} s of CPU`;
  if (randomBudget === 0) return found;
  const random = SEEDS.map((seed) => playAtRandom(rom, hints, { seed, budget: randomBudget }) ?? Infinity);
  return `${found}; random play, given ${count(randomBudget)}: ${spread(random)}`;
}

/** Ticks a second over the second half of a search, when the code is warm. */
async function searchRate(game, options, clock) {
  const { points } = await rounds(game, options);
  const [middle, last] = [points.find(({ share }) => share >= 0.5), points.at(-1)];
  return (last.searched - middle.searched) / (last[clock] - middle[clock]);
}

/** Ticks a second of CPU time for reading and verifying the demo, again and again in this process. */
async function verifyRate(game, budget) {
  const { rom } = await load(findGame(game));
  const verify = async () => {
    const began = cpuTime();
    let ticks = 0;
    while (ticks < budget / 2) ticks += (await verifyReplay(rom, readReplay(demoOf(game), rom), game)).ram.ticks;
    return ticks / (cpuTime() - began);
  };
  await verify();
  return verify();
}

const ROWS = {
  hopper: () => reach('hopper', 1_000_000, { randomBudget: 400_000 }),
  automatic: () => reach('hopper', 4_000_000, { usesCell: false, randomBudget: 0 }),
  diggers: () => reach('diggers', 2_000_000, { randomBudget: 400_000 }),
  duel: () => reach('duel', 2_000_000, { randomBudget: 400_000 }),
  snake: () => reach('snake', 4_000_000, { randomBudget: 1_000_000 }),
  async shorten() {
    const limit = process.env.BUDGET ? { budget: Number(process.env.BUDGET), jobs: 1 } : { time: 120 };
    const runs = await eachSeed((seed) => rounds('hopper', { seed, shorten: true, ...limit }));
    const demo = readReplay(demoOf('hopper'), (await load(findGame('hopper'))).rom).ticks;
    const cpu = median(runs.map(({ points }) => points.at(-1).cpu));
    return `${spread(runs.map(({ goal }) => goal?.tick ?? Infinity))} ticks in ${count(cpu)} s of CPU; the demo has ${count(demo)}`;
  },
  async speed() {
    const rates = [];
    for (const [game, budget] of Object.entries({ hopper: 400_000, snake: 600_000, diggers: 200_000, duel: 200_000 })) {
      const [search, verify] = [await searchRate(game, { budget, jobs: 1 }, 'cpu'), await verifyRate(game, budget)];
      rates.push(`${game} ${count(search)} against ${count(verify)}, which is ${(search / verify).toFixed(2)}`);
    }
    return rates.join('; ');
  },
  async jobs() {
    const rateWith = (jobs, seed) => searchRate('hopper', { seed, jobs, budget: 600_000 }, 'wall');
    const ratios = await eachSeed(async (seed) => (await rateWith(2, seed)) / (await rateWith(1, seed)));
    return spread(ratios, (ratio) => ratio.toFixed(2));
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROWS)) {
  console.log(`| ${name} | ${await ROWS[name]()} |`);
}
rmSync(out, { recursive: true });
