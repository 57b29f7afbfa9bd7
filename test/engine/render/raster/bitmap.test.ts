import { expect, test } from 'vitest';
import { Folder } from '../../../support/folder.js';

test('a screen of 4096 by 4096 pixels runs without a display in a 400 MB heap', async () => {
  const folder = new Folder({
    'big.ts': `import { ROM } from 'rcade';
export default ROM.init({ name: 'big', screen: { width: 4096, height: 4096 }, startup: () => ({}), custom() {} });`,
  });
  folder.env.NODE_OPTIONS = '--max-old-space-size=400';
  const { status, stderr } = await folder.rcade('run big.ts --display none --ticks 1 --json');
  expect(status, stderr).toBe(0);
});
