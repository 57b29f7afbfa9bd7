import { build } from 'esbuild';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../../common/errors.js';
import { replayOf } from '../../../engine/replay/load.js';
import { factOf, parseDocument } from '../../../inputs/csv/document.js';
import { escapeValue } from '../../../inputs/csv/escape.js';
import { EntryReader } from '../../../inputs/csv/reader.js';
import { formatReplay, formatStamped } from '../../../inputs/csv/writer.js';
import { ROOT } from '../../support/folder.js';
import { fuzz } from '../../support/fuzz.js';
import { HEADER, romOf } from '../../support/games.js';

const rom = romOf({ players: 2, settings: { speed: 1 } });
const read = (content) => replayOf(parseDocument('f.csv', Buffer.from(content)), rom);
const savedIn = (text) => JSON.parse(factOf(parseDocument('f.csv', Buffer.from(text)), 'save').value);
const CLEAN = `${HEADER}0,,seed,k3\n0,,set,speed=2\n12,1,press,left\n20,2,text,café €\n50,1,point,12 7\n100000,,end,\n`;

test('a clean file gives its facts, rows and length', () => {
  expect(read(CLEAN)).toMatchObject({
    seed: 'k3',
    settings: { speed: 2 },
    ticks: 100_000,
    rows: { length: 3, 1: { tick: 20, player: 2, value: 'café €' } },
  });
});

test('only the header and the input rows are required', () => {
  expect(read('tick,event,value\n7,tap,up\n')).toMatchObject({ seed: '0', ticks: 8, rows: [{ player: 1 }] });
  expect(read(HEADER).ticks).toBe(0);
});

test('a line of a quoted text is no comment, and a comment need not pair its quotes', () => {
  const { rows } = read(`${HEADER}# say,"hi\n1,1,text,"a\n# b"\n"# saved, by a spreadsheet",,,\n2,1,text,#c\u2028#d\n`);
  expect(rows.map(({ value }) => value)).toEqual(['a\n# b', '#c\u2028#d']);
});

test('where the tick is not the first column, a # may be a comment or a missing value', () => {
  expect(read('player,tick,event,value\n# one, two\n#2,3,tap,up\n#N/A,5,tap,up\n').rows).toMatchObject([{ tick: 5 }]);
});

test.each([
  ['', /^f.csv:1: this is not an input file/],
  ['tick,player,evnt,value\n1,1,tap,up\n', /^f.csv:1: the header has no column named "event"/],
  [`5,1,tap,up\n${HEADER}`, /^f.csv:1: this row comes before the header/],
  ['tick,event,value,Tick\n', /^f.csv:1: the header has two columns named "tick"/],
  [`title\n${HEADER}\n1,1,text,"a\nb"\n2,1,tap,lefft\n`, 'f.csv:6: test has no action "lefft". Did you mean "left"?'],
  [`${HEADER}1,1,tap,up\n2,1,text,"open\n3,1,tap,up\n`, /^f.csv:3: the double quotes in this row do not pair up/],
  [`${HEADER}1,1,text,a,b\n`, /^f.csv:2: this row has 5 cells/],
  [`${HEADER}1.5,1,tap,up\n`, /^f.csv:2: a tick is a whole number/],
  [`${HEADER},1,tap,up\n`, /^f.csv:2: a tick is a whole number/],
  ['tick;event;value\n1.000;tap;up\n', /^f.csv:2: "1.000" could be thousands or decimals/],
  [`${HEADER}1,3,tap,up\n`, /^f.csv:2: test has players 1 to 2, not 3/],
  [`${HEADER}1,1,relase,up\n`, /^f.csv:2: there is no event "relase". Did you mean "release"/],
  [`${HEADER}9,,seed,x\n`, /^f.csv:2: a seed row belongs on tick 0.*reseed/],
  [`${HEADER}0,,seed,x\n0,,seed,y\n`, /^f.csv:3: the seed is "y" here, but line 2 says "x"/],
  [`${HEADER}0,,set,sped=1\n`, /^f.csv:2: test has no setting "sped"/],
  [`${HEADER}9,,hash,123\n`, /^f.csv:2: a hash is "h" and 16/],
  [`${HEADER}9,,end,\n10,,end,\n`, /^f.csv:3: the run already ends on tick 9/],
  [`${HEADER}0,,warp,x\n0,,format,4\n`, /^f.csv:3: this file is in format 4.*Update rcade/],
  ['note,tick,event,value\n#1 try,5,tap,up\n', /^f.csv:2: this line begins with "#", but is also a whole row/],
  [`${HEADER}1,1,text,${'x'.repeat(100_001)}\n`, /^f.csv:2: a value may have 100000 characters/],
  [`${HEADER}1,1,Update rcade,x\n0,,format,4\n`, /^f.csv:3: this file is in format 4/],
  [`${HEADER}1,1,tap,up\n2,1,x,\n3,1,Update rcade,\n`, /^f.csv:3: there is no event "x"/],
  [`${HEADER}0,,save,[1]\n`, /^f.csv:2: a save row holds a JSON object/],
  [`${HEADER}0,,save,{best:1}\n`, /^f.csv:2: a save row holds a JSON object/],
  [`${HEADER}0,,save,{"a":1e999}\n`, /^f.csv:2: saveData.a is Infinity/],
  [`${HEADER}1,1,stick,left 33 0\n`, /^f.csv:2: a stick is "left" or "right"/],
  ['timestamp,text\nnoon,w\n', /^f.csv:2: a timestamp is seconds/],
])('a wrong file is refused with its line and cause: %j', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test.each(['#REF!', '#N/A', '#DIV/0!', '#NAME?', '#BEZUG!', '#NV', '#¡VALOR!', '#ССЫЛКА!', '####', 'Err:502'])(
  'a row with the spreadsheet error %s is refused, and is not taken for a comment',
  (cell) => {
    const files = [
      [`${HEADER}${cell},1,tap,up\n`, 'a tick'],
      [`${HEADER}"${cell}",1,tap,up\n`, 'a tick'],
      [`${HEADER}${cell},#REF!,#REF!,#REF!\n`, 'a tick'],
      [`${HEADER}1,1,${cell},up\n`, 'an event'],
      [`event;tick;value\n${cell};1;up\n`, 'an event'],
      [`timestamp,text\n${cell},w\n`, 'a timestamp'],
    ];
    for (const [content, what] of files) {
      const message = `"${cell}" is a spreadsheet error, where ${what} should be. Correct that cell.`;
      expect(() => read(content)).toThrow(`f.csv:2: ${message}`);
      expect(new EntryReader('growing').read(content)).toMatchObject([{ line: 2, message }]);
    }
  },
);

test('a comment may look like a spreadsheet error, and an error in an extra column does no harm', () => {
  expect(read(`${HEADER}#TODO!\n#TODO!,,,\n#TODO!, and soon\n####\n#5,1,tap,up\n`).rows).toEqual([]);
  expect(read('note,tick,event,value\n#REF!,5,tap,up\n').rows).toMatchObject([{ tick: 5 }]);
});

test.each([
  '"a, note","tick","event","value"\n"x, y",5,tap,up',
  'note, "a, b", "tick", "event", "value"\nx, "y, z", 5, tap, up',
  '"say ""tick"", twice";tick;event;value\nx;5;tap;up',
])('the header is parsed as CSV: %j', (content) => {
  expect(read(content).rows).toMatchObject([{ tick: 5, value: 'up' }]);
});

test('grouped thousands and full-width letters are read where they can mean only one thing', () => {
  const { entries } = parseDocument(
    'f.csv',
    Buffer.from('timestamp;text\n1.200,75;a\n1,200.75;a\n1,200;a\n1.200,125;a'),
  );
  expect(entries.map(({ timestamp }) => timestamp)).toEqual([1200.75, 1200.75, 1.2, 1200.125]);
  expect(read(`${HEADER}１２,1,ｔａｐ,up\n`).rows).toMatchObject([{ tick: 12, event: 'tap' }]);
});

test('a stick row, starting save data and later save rows all read back', () => {
  const saveData = { best: 7, name: '=a;"b",\n%{41}\u2028', unlocked: [1, null] };
  const rows = [
    { tick: 0, player: 1, event: 'save', value: '{"best":8}' },
    { tick: 3, player: 2, event: 'stick', value: 'right 16 -32' },
    { tick: 4, player: 2, event: 'save', value: JSON.stringify(saveData) },
  ];
  expect(read(formatReplay({ ...read(CLEAN), rows, saveData }))).toMatchObject({ rows, saveData });
});

test('a file keeps the format that it names, and one that names none is of the newest', () => {
  const formats = [`${HEADER}0,,format,1\n`, HEADER].map((text) => formatReplay(read(text)).split('\n')[1]);
  expect(formats).toEqual(['0,,format,1', '0,,format,3']);
});

test('a save row may have 64,000 characters of JSON, however long its escapes make it', () => {
  const withSave = (length) => formatReplay({ ...read(CLEAN), saveData: { a: ';'.repeat(length - 8) } });
  expect(JSON.stringify(savedIn(withSave(64_000)))).toHaveLength(64_000);
  expect(() => read(withSave(64_001))).toThrow('f.csv:7: saveData is longer than 64000 characters');
  const deep = `${HEADER}0,,save,{"a":${'['.repeat(30_000)}${']'.repeat(30_000)}}`;
  expect(() => read(deep)).toThrow('f.csv:2: saveData is nested more than 50 deep');
});

test('the writer does not import the reader, so a page that only writes can leave it out', async () => {
  const options = { entryPoints: ['inputs/csv/writer.ts'], absWorkingDir: ROOT, bundle: true, platform: 'node' };
  const { metafile } = await build({ ...options, write: false, metafile: true });
  expect(Object.keys(metafile.inputs).filter((path) => /csv-parse|csv\/(reader|entry)/.test(path))).toEqual([]);
});

test('what a spreadsheet, R or pandas would alter is escaped, and plain words are not', () => {
  const altered = [
    '=1+1',
    '+1',
    '-1 5',
    '@x',
    '007',
    '1/2',
    '1e5',
    '1.50',
    'NA',
    'null',
    'TRUE',
    'Jan 5',
    ' a',
    "'a",
    '#N/A',
    'esc:a',
  ];
  expect(altered.map((value) => escapeValue(value))).toEqual(altered.map((value) => `esc:${value}`));
  expect(['a\nb', 'a ', 'a;=1'].map((value) => escapeValue(value))).toEqual([
    'esc:a%{a}b',
    'esc:a%{20}',
    'esc:a%{3b}=1',
  ]);
  const plain = ['hello', 'k3f9a', '42', '12 7', 'speed=8', '/pause', '日本語', 'a,"b"'];
  expect(plain.map((value) => escapeValue(value))).toEqual(plain);
});

const pieces = fc.constantFrom(...'",;\t\n\r\\% #=a1{}\ufeff\ud800\u2028', 'esc:', 'NA', '%{41}', 'tap', 'up', 'text');

test('any text reads back exactly as it was written, one row a line', () => {
  const property = (value) => {
    const rows = [{ tick: 1, player: 1, event: 'text', value }];
    const text = formatReplay({
      format: 3,
      game: 'test',
      version: 1,
      seed: value,
      settings: {},
      rows,
      hashes: new Map(),
      ticks: 2,
    });
    expect(read(text)).toMatchObject({ seed: value, rows });
    expect(text.split('\n')).toHaveLength(8);
  };
  fuzz(fc.property(fc.oneof(fc.string({ unit: pieces }), fc.string({ unit: 'binary' })), property), 2000);
});

test('a typed line reads back exactly from the timestamp form', () => {
  const property = (text) => {
    const line = formatStamped({ timestamp: 1.5, text }, { columns: ['timestamp', 'text'], delimiter: ',' });
    expect(parseDocument('f.csv', Buffer.from(`timestamp,text\n${line}`)).entries).toMatchObject([
      { timestamp: 1.5, text },
    ]);
  };
  fuzz(fc.property(fc.oneof(fc.string({ unit: pieces }), fc.string({ unit: 'binary' })), property), 2000);
});

test('a followed file gives the same entries however its lines arrive', () => {
  const lines = fc.array(fc.string({ unit: pieces, maxLength: 8 }).map((text) => `1,1,${text}\n`));
  const property = (body) => {
    const [atOnce, byLine] = [new EntryReader('growing'), new EntryReader('growing')];
    expect([HEADER, ...body].flatMap((line) => byLine.read(line))).toEqual(atOnce.read(HEADER + body.join('')));
  };
  fuzz(fc.property(lines, property), 500);
});

test('any bytes at all are either read or refused with a line', () => {
  const property = (header, body) => {
    try {
      expect(read(header + body).ticks).toBeGreaterThanOrEqual(0);
    } catch (error) {
      expect([error instanceof UserError, error.message]).toEqual([true, expect.stringMatching(/^f.csv:\d+: /)]);
    }
  };
  fuzz(
    fc.property(fc.constantFrom('', HEADER, 'timestamp, text\n'), fc.string({ unit: pieces, maxLength: 30 }), property),
    2000,
  );
});

test('a long file gives the same rows and lines wherever its pieces are cut', () => {
  const text = `a,"b"\n${'c\n'.repeat(30_000)}`;
  const quoted = `"${text.replaceAll('"', '""')}"`;
  const lines = Array.from({ length: 4000 }, (_, tick) => `${tick},1,text,${tick % 1500 === 700 ? quoted : 'x'}\n`);
  const read = (last) => parseDocument('long.csv', Buffer.from(`tick,player,event,value\n${lines.join('')}${last}`));
  const values = read('').entries.map(({ value }) => value);
  expect([values.length, values.filter((value) => value === text).length]).toEqual([4000, 3]);
  expect(() => read('1,1,text,"open\n2,1,tap,up\n')).toThrow(`long.csv:${4002 + 3 * 30_001}: the double quotes`);
});
