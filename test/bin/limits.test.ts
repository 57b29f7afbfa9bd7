import { truncateSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { CLI, Folder } from '../support/folder.js';
import { HEADER, walkerSource } from '../support/games.js';
import { Terminal } from '../support/terminal.js';

/** A hang or a flood of memory kills it, and then there is no status. The cap is on processor time, so a busy machine is no matter. */
function capped(folder, args) {
  const command = ['-c', 'ulimit -t 20; exec "$@"', 'sh', process.execPath, '--max-old-space-size=400', CLI];
  return folder.spawn('sh', [...command, ...args.split(' ')]).done;
}

function pngOf(width, height, pixels) {
  const chunk = (type, data) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0]);
  for (const [at, side] of [width, height].entries()) header.writeUInt32BE(side, 4 * at);
  const chunks = [
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(pixels, { level: 1 })),
    chunk('IEND', Buffer.alloc(0)),
  ];
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...chunks]);
}

const rows = (text) => () => ({ 'f.csv': HEADER + text() });
const game =
  (source, files = () => ({})) =>
  () => ({ 'f.csv': `${HEADER}20,,end,\n`, 'game.ts': source, ...files() });
const PICTURE = walkerSource({ top: "import art from './art.png';", fields: 'data: art,' });

test.each([
  ['rows', rows(() => '1,1,tap,up\n'.repeat(5_000_001)), /^f.csv: it has more than 5000000 lines/],
  ['bad rows', rows(() => '1,1,tpa,up\n'.repeat(4_000_000)), /^f.csv:2: there is no event "tpa"/],
  ['title lines', () => ({ 'f.csv': 'once upon a time\n'.repeat(4_000_000) }), /^f.csv:1: this is not an input file/],
  [
    'the length of a field',
    rows(() => `1,1,text,${'x'.repeat(100_000_000)}\n`),
    /^f.csv:2: this row is longer than 1000000/,
  ],
  [
    'cells in a row',
    rows(() => `1,1,text,"a"${','.repeat(100_000_000)}\n`),
    /^f.csv:2: this row is longer than 1000000/,
  ],
  ['blanks in a field', rows(() => `${' '.repeat(900_000)}x,1,tap,up\n`), /^f.csv:2: a tick is a whole number/],
  ['an open quote', rows(() => `1,1,text,"${'a line\n'.repeat(4_000_000)}`), /^f.csv:2: the double quotes/],
  ['the tick', rows(() => '2000000001,1,tap,up\n'), /^f.csv:2: a tick is a whole number from 0 to 2000000000/],
  ['the screen', game(walkerSource().replace('16', '1e6')), /^game.ts:3: .*screen.width must be .* to 4096/],
  [
    'a picture',
    game(PICTURE, () => ({ 'art.png': pngOf(60_000, 60_000, Buffer.alloc(9)) })),
    /art.png: it is 60000x60000/,
  ],
  [
    'what a picture unpacks to',
    game(PICTURE, () => ({ 'art.png': pngOf(8, 8, Buffer.alloc(3e8)) })),
    /art.png: this PNG cannot be read/,
  ],
  [
    'nesting in the RAM',
    game(walkerSource({ extra: 'for (let i = 0; i < 110_000; i++) ram.objects.list = { next: ram.objects.list };' })),
    /ram.objects holds more than 2,000,000 objects/,
  ],
  [
    'an array in the RAM',
    game(walkerSource({ extra: 'ram.objects.byId = []; ram.objects.byId[4e9] = 1;' })),
    /objects.byId has a length of 4000000001/,
  ],
])('past the limit on %s, the refusal is quick and clear', async (_, files, message) => {
  const { status, stderr } = await capped(
    new Folder({ 'game.ts': walkerSource(), ...files() }),
    'verify f.csv --game game.ts',
  );
  expect([status === 1 || status === 2, stderr]).toEqual([true, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.each(['huge.csv', '/dev/zero'])('%s is refused for its size', async (path) => {
  const folder = new Folder({ 'huge.csv': HEADER });
  truncateSync(folder.path('huge.csv'), 2 ** 33);
  expect(await capped(folder, `verify ${path}`)).toMatchObject({
    status: 2,
    stderr: `${path}: it is larger than 128 MiB, which is the limit for a file.\n`,
  });
});

test('a list of 100,000 links is played, verified, printed and checked', async () => {
  const extra = 'if (ram.ticks === 0) for (let i = 0; i < 100_000; i++) ram.objects.list = { next: ram.objects.list };';
  const folder = new Folder({ 'game.ts': walkerSource({ extra }) });
  const commands = [
    'run game.ts --display none --ticks 21 --record f.csv',
    'verify f.csv --state --json',
    'check game.ts --runs 1 --ticks 2 --budget 0',
  ];
  for (const command of commands) expect((await folder.rcade(command)).status, command).toBe(0);
});

test.each([
  'verify long.csv --update',
  'render long.csv --out long.gif',
  'run snake --from long.csv',
  'check snake long.csv',
])('rcade %s shows a bar, and stops cleanly on Ctrl-C', async (command) => {
  const long = `${HEADER}0,,game,snake\n2000000000,,end,\n`;
  const folder = new Folder({ 'long.csv': long });
  const terminal = new Terminal(folder, [
    'sh',
    '-c',
    `trap : INT; "${process.execPath}" "${CLI}" ${command}; echo "status $?"`,
  ]);
  await terminal.shows(/\[-+\] 0%/);
  terminal.type('\x03');
  await terminal.exits();
  expect(terminal.text).toMatch(/status 130/);
  expect(terminal.text).not.toMatch(/^\s+at /m);
  expect([folder.read('long.csv'), folder.list('.').filter((name) => name !== 'data')]).toEqual([long, ['long.csv']]);
});

test('rows that a replay does not play are told of', async () => {
  const folder = new Folder({
    'late.csv': `${HEADER}9,,end,\n9,1,release,up\n12,1,tap,up\n`,
    'typed.csv': 'timestamp,text\n0,w\n1,/pause\n',
  });
  const { status, stderr } = await folder.rcade('verify late.csv typed.csv --game snake');
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/^late.csv:4: .* not played.* tick 9.\ntyped.csv:3: a replay runs no commands/),
  ]);
});
