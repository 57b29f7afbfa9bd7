import { expect, test } from 'vitest';
import { Folder, until } from '../support/folder.js';
import { HEADER } from '../support/games.js';
import { Terminal } from '../support/terminal.js';

const farm = ({ price = 1, fields = '', plant = 'class Plant { age = 0; }', made = 'new Plant()' } = {}) => `
  import { ROM } from 'rcade';
  const PRICES = { wheat: ${price} };
  ${plant}
  let coins = 0;
  export default ROM.init({
    name: 'farm', id: 'farm-id', screen: { width: 8, height: 8 }, ${fields}
    startup: () => ({ plant: ${made}, coins: 0 }),
    custom(ram) {
      if (ram.actions.up) ram.objects.coins = coins += PRICES.wheat;
      if (ram.actions.left) ram.saveGame('Spring/1');
      if (ram.actions.right) ram.loadGame('Spring/1');
      ram.echo = 'coins ' + coins + ' slots ' + ram.savedGames;
    },
  });`;

const run = async (folder, rows, more = '') => {
  folder.write('rows.csv', HEADER + rows);
  return folder.rcade(`run farm.ts --display none --inputs rows.csv --json --state --ticks 40 ${more}`.trim());
};

test('a savestate and a saved game open after a patch, and verify says whether a folder of them all still do', async () => {
  const folder = new Folder({ 'farm.ts': farm() });
  const terminal = new Terminal(folder, 'run farm.ts --display terminal');
  await terminal.reaches(1);
  terminal.tap('w');
  await terminal.shows(/coins 1 /);
  terminal.tap('a');
  terminal.type('\x1b[15~');
  await until(() => folder.has('data/savestates/farm-1.csv') && folder.list('data/saves/farm.games').length > 0);
  terminal.type('\x03');
  await terminal.exits();
  const verify = async () => (await folder.rcade('verify data/savestates data/saves --json')).lines;
  expect(await verify()).toMatchObject([
    { ok: true, matched: expect.any(Number) },
    { ok: true, onlyOpens: true },
  ]);

  folder.write('farm.ts', farm({ price: 10, fields: 'version: 2, migrate(ram, from) { ram.objects.from = from; },' }));
  expect(await verify()).toMatchObject(Array(2).fill({ ok: true, onlyOpens: true }));
  const end = Number(/(\d+),,end/.exec(folder.read('data/savestates/farm-1.csv'))[1]);
  const from = `--from data/savestates/farm-1.csv --ticks ${end + 9} --record on.csv`;
  expect((await run(folder, `${end + 3},1,tap,up\n`, from)).json.objects).toMatchObject({ coins: 11, from: 1 });
  expect((await folder.rcade('verify on.csv --json')).json).toMatchObject({ ok: true, ticks: end + 9 });

  folder.write('farm.ts', farm({ plant: '', made: '{}' }));
  expect(await verify()).toMatchObject(Array(2).fill({ ok: false, error: expect.stringContaining('objects.plant') }));
  expect((await run(folder, '', from)).json).toMatchObject({ ok: false });
});

test('a game loads its own slot, and the recording of the run that follows verifies with no data folder', async () => {
  const folder = new Folder({ 'farm.ts': farm() });
  await run(folder, '2,1,tap,up\n5,1,tap,left\n8,1,tap,up\n');
  const { json } = await run(folder, '20,1,tap,right\n', '--record loaded.csv');
  expect(json).toMatchObject({ ticks: 40, objects: { coins: 1 } });
  const elsewhere = new Folder({ 'farm.ts': farm(), 'loaded.csv': folder.read('loaded.csv') });
  expect((await elsewhere.rcade('verify loaded.csv --game farm.ts --json')).json).toMatchObject({
    ok: true,
    hash: json.hash,
  });
});

test("--from refuses a replay that now leads to another world, and verify finds a checkpoint that is not the run's", async () => {
  const folder = new Folder({ 'farm.ts': farm() });
  await run(folder, '2,1,tap,up\n5,1,tap,left\n', '--record old.csv --seed 1');
  const [piece] = /,checkpoint,start (.*)/.exec(folder.read(folder.list('data/saves/farm.games')[0])).slice(1);
  folder.write('forged.csv', `${HEADER}0,,seed,1\n6,,checkpoint,after:a:b ${piece}\n6,,end,\n`);
  expect((await folder.rcade('verify forged.csv --game farm.ts')).stderr).toContain('checkpoint mismatch: on tick 6');
  folder.write('farm.ts', farm({ price: 10 }));
  const { status, stderr } = await run(folder, '', '--from old.csv --ticks 50');
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^old.csv: by tick 40, .*not opened/)]);
});
