import { expect, test } from 'vitest';
import { mouseProblem } from '../../../../engine/hosts/terminal/mouse.js';

test('a player is told when their Node on Windows passes on no mouse reports', () => {
  const versions = ['20.20.2', '22.16.0', '22.17.0', '23.11.0', '24.1.0', '24.2.0', '25.0.0'];
  expect(versions.filter((version) => !mouseProblem('win32', version))).toEqual(['22.17.0', '24.2.0', '25.0.0']);
  expect(versions.filter((version) => mouseProblem('linux', version))).toEqual([]);
});
