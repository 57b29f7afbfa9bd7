// Two players, 100 ms from the relay and 20 ms from each other, on virtual clocks. All figures are in ticks of 1/60 s.
// A row's lateness is the number of ticks that it undoes. Its rollback runs a few more again, from the nearest snapshot.
import { measurePaths, quantile } from '../support/direct.js';

const runs = [0, 0.02].flatMap((loss) => [
  { loss, isDirect: false },
  { loss, isDirect: true },
  { loss, isDirect: true, delay: 0 },
]);

console.table(
  runs.map((run) => {
    const { made, lateness, rollbacks, delay } = measurePaths({ ...run, seconds: 300 });
    return {
      loss: run.loss,
      path: run.isDirect ? 'direct' : 'relay',
      'input delay': delay,
      rows: made,
      rollbacks: rollbacks.length,
      'median lateness': quantile(lateness, 0.5),
      'p99 lateness': quantile(lateness, 0.99),
      'median ticks run again': quantile(rollbacks, 0.5),
    };
  }),
);
