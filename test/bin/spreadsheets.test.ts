import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { formatReplay, formatStamped } from '../../inputs/csv/writer.js';
import { Folder, ROOT } from '../support/folder.js';
import { hasProgram, need } from '../support/needs.js';

const TYPIST = `import { ROM } from 'rcade';
export default ROM.init({
  name: 'typist',
  screen: { width: 8, height: 8 },
  settings: { code: '', rate: 1 },
  saveData: { best: 0, names: [] },
  startup: ({ settings, rng, saveData }) => ({ settings: { ...settings }, luck: rng.next(), typed: [], saved: structuredClone(saveData) }),
  custom: ({ objects, typed, pointer, sticks, ticks }) =>
    void (typed && objects.typed.push([typed, ticks, pointer.x, pointer.y, sticks.right.x, sticks.right.y])),
});`;

// biome-ignore format: a list
const TEXTS = [
  '=1+1', '007', '1/2', '+1', '-1', '-x', '@SUM(A1)', '1e5', '1.50', '1,5', '12:30', '5%', '$5', '(5)', '2024-01-02', '3 1/2', '42', '0',
  '12 7', '1 000', '123456789012345678', 'NA', 'N/A', 'nan', 'None', 'NULL', 'null', 'Inf', 'TRUE', 'T', 'false', 'Jan 5', 'March', 'MAR-1',
  'e5', '0x1F', ' lead', 'trail ', ' ', "'quote", '"', 'a"b', 'a,b', 'a;b', 'a\tb', 'a\nb', '\b', '\\', 'a\\"b', '#N/A', '# hash', 'esc:x',
  'é€日本語😀', 'true ', 'a  b', 'http://example.com',
];

const FILES = {
  'typed.csv': formatReplay({
    format: 3,
    game: 'typist',
    version: 1,
    seed: '0012',
    settings: { code: '007', rate: 0.1 },
    saveData: { best: 1.5, names: TEXTS },
    rows: TEXTS.flatMap((value, tick) => [
      { tick, player: 1, event: 'point', value: `${tick - 9} ${100 * tick}` },
      { tick, player: 1, event: 'stick', value: `right ${tick - 32} ${32 - tick}` },
      { tick, player: 1, event: 'text', value },
      { tick, player: 1, event: 'text', value: '' },
    ]),
    hashes: new Map(),
    ticks: 100_000,
  }),
  'stamped.csv': stamped(TEXTS),
  'digits.csv': stamped(['1', '', '20', '300']),
  'demo.csv': readFileSync(join(ROOT, 'games/plot/demo.csv')),
};

function stamped(texts) {
  const layout = { columns: ['timestamp', 'text'], delimiter: ',' };
  return `timestamp,text\n${texts.map((text, i) => formatStamped({ timestamp: 1_790_000_000.12345 + 0.26 * i, text }, layout)).join('')}`;
}

const NAMES = Object.keys(FILES);
const inR = (write) => [
  'Rscript',
  '-e',
  `for (f in commandArgs(TRUE)) ${write}(read.csv(f), file.path("out", f))`,
  ...NAMES,
];
const inPandas = (options) => [
  '/usr/bin/python3',
  '-c',
  `import pandas, sys\nfor f in sys.argv[1:]: pandas.read_csv(f).to_csv("out/" + f${options})`,
  ...NAMES,
];

/**
 * In LibreOffice's filter options, 44 and 59 are comma and semicolon, 76 is UTF-8, and 1033 and 1031 are English and
 * German. These options make it detect dates and evaluate formulas.
 */
const inCalc = (separator, language) => (folder) => [
  'soffice',
  `-env:UserInstallation=${pathToFileURL(folder.path('profile'))}`,
  '--headless',
  `--infilter=CSV:44,34,76,1,,${language},false,true,false,false,false,0,true`,
  '--convert-to',
  `csv:Text - txt - csv (StarCalc):${separator},34,76,1,,${language},false,true,true`,
  '--outdir',
  'out',
  ...NAMES,
];

test.for([
  ["R's write.csv", () => inR('write.csv')],
  ["R's write.csv2", () => inR('write.csv2')],
  ['pandas', () => inPandas('')],
  ['pandas, with NA and no index', () => inPandas(', index=False, na_rep="NA"')],
  ['LibreOffice', inCalc(44, 1033)],
  ['LibreOffice in German', inCalc(59, 1031)],
])('files that are opened and saved by %s play as they did', async ([, commandFor], context) => {
  const folder = new Folder({ ...FILES, 'typist.ts': TYPIST, 'out/.keep': '' });
  const [program, ...args] = commandFor(folder);
  need(context, { [program]: hasProgram(program) });
  folder.env.LC_ALL = 'C.UTF-8';
  const saved = await folder.spawn(program, args).done;
  need(context, { pandas: !saved.stderr.includes('No module named') });
  const play = async (place) => {
    const files = NAMES.slice(0, 3).map((name) => place + name);
    const { lines, stderr } = await folder.rcade(['verify', ...files, '--game', 'typist.ts', '--state', '--json']);
    return [stderr, lines.map(({ hash, objects }) => ({ objects, hash }))];
  };
  const original = await play('');
  expect(original[1][0].objects.typed.map(([text]) => text)).toEqual(TEXTS);
  expect(original[1][0].objects).toMatchObject({
    saved: { names: TEXTS },
    typed: { 16: { 4: -0.5, 5: 0.5 } },
  });
  expect(await play('out/'), saved.stderr).toEqual(original);
  expect((await folder.rcade('verify out/demo.csv --json')).json).toMatchObject({
    ok: true,
    matched: expect.toSatisfy((n) => n > 10),
  });
});
