import { fileURLToPath } from 'node:url';
import { explore, loadCartridge, verify } from 'rcade/node';
import { expect, test } from 'vitest';

const here = (file: string) => fileURLToPath(new URL(file, import.meta.url));

// After a deliberate change of the rules, `npm run update-demo` keeps its inputs, and `npm run record-demo` plays a new one.
test('the demo plays as it was recorded, and scores', async () => {
  const ram = await verify(await loadCartridge(here('index.ts')), here('demo.csv'));
  expect(ram.objects.hero.score).toBeGreaterThan(0);
});

// The search finds its own way to the goals in index.ts, so this survives changes that would break the demo.
test('the game reaches its goals, and does not crash', { timeout: 90_000 }, async () => {
  expect((await explore(here('index.ts'))).findings.filter(({ kind }) => kind !== 'goal')).toEqual([]);
});
