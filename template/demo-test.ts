import { fileURLToPath } from 'node:url';
import { loadCartridge, verify } from 'rcade/node';
import { expect, test } from 'vitest';

const here = (file: string) => fileURLToPath(new URL(file, import.meta.url));

// After a deliberate change of the rules, run: npm run update-demo
test('the demo plays as it was recorded, and scores', async () => {
  const ram = await verify(await loadCartridge(here('index.ts')), here('demo.csv'));
  expect(ram.objects.score).toBeGreaterThan(0);
});
