import { expect, test } from 'vitest';
import { Folder } from '../../../support/folder.js';
import { walkerSource } from '../../../support/games.js';

test("the check's fresh process has another language, without the help of a variable", async () => {
  const uses =
    "''.toLocaleUpperCase.call('i'), [].toLocaleString.call([1.5]), Intl['Number' + 'Format']().format(1.5), ((it) => it.NumberFormat())(Reflect.get(globalThis, 'Intl')).format(1.5), 1.5.toLocaleString('en')";
  const folder = new Folder({ 'game.ts': walkerSource({ extra: `ram.objects.text = [${uses}].join(' ');` }) });
  folder.env.LC_ALL = 'en_US.UTF-8';
  const { stderr } = await folder.rcade('check game.ts --ticks 2 --runs 1 --budget 0');
  expect(stderr).toMatch(/I 1\.5 1\.5 1\.5 1\.5. in the straight run, but .İ 1,5 1\.5 1,5 1\.5. in a fresh process/);
});
