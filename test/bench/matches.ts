// Simulates 1,000 matches on virtual clocks. Set SEED to run one alone.
import { simulateMatch } from '../support/network.js';

const only = process.env.SEED;
const totals = {};
for (const seed of only ? [Number(only)] : Array.from({ length: 1000 }, (_, index) => index)) {
  const { faults, met } = simulateMatch(seed);
  for (const fault of faults) console.log(fault);
  for (const [name, count] of Object.entries({ ...met, matches: 1, failed: Number(faults.length > 0) }))
    totals[name] = (totals[name] ?? 0) + count;
}
console.log(totals);
process.exitCode = Number(totals.failed > 0);
