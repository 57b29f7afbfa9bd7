import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { Painter } from '../../../../engine/hosts/terminal/painter.js';
import { DEFAULT_PALETTE } from '../../../../engine/render/palette/palette.js';
import { CLI, Folder, until } from '../../../support/folder.js';
import { bitmapOf, POINTING, walkerSource } from '../../../support/games.js';
import { Terminal } from '../../../support/terminal.js';

const [INK, PAPER, GREEN] = [0xf2efe4, 0x15141f, 0x7fd35b];
const TERMINAL = '--display terminal --record run.csv';

test('Snake is played through a pty, in colour, and its recording verifies', async () => {
  const folder = new Folder();
  const terminal = new Terminal(folder, 'run snake --mute --record run.csv --seed pty --set speed=3');
  await until(() => terminal.pixel(14, 4) === GREEN && terminal.pixel(13, 4) === PAPER);
  terminal.type(' ');
  await until(() => terminal.pixel(2, 0) === INK);
  terminal.type('\x1b[A');
  // A tap is released after a time on the clock, however many ticks have run by then.
  await until(() => folder.keyRows('run.csv').length >= 4);
  terminal.type('q');
  expect(await terminal.exits()).toBe(0);
  expect(terminal.text).toMatch(/^No window: .*Playing in the terminal.\nsnake, seed pty: .*\nRecorded to .*run.csv/);
  expect(folder.keyRows('run.csv').sort()).toEqual(['press start', 'press up', 'release start', 'release up']);
  const { json, status } = await folder.rcade('verify run.csv --json --state');
  expect([status, json.objects.round.heading, terminal.text.includes(json.hash)]).toEqual([0, 'up', true]);
});

test('with the kitty protocol a key is held until its release, or until focus is lost', async () => {
  const folder = new Folder({ 'game.ts': walkerSource({ extra: "ram.echo = 'held: ' + ram.held.right;" }) });
  const terminal = new Terminal(folder, `run game.ts ${TERMINAL}`);
  await terminal.shows(/^held: false/m);
  expect(terminal.output).toContain('\x1b[>31u');
  terminal.tap('w');
  terminal.type('\x1b[100u');
  await terminal.reaches(terminal.tick + 90);
  expect(terminal.text).toMatch(/^held: true/m);
  terminal.type('\x1b[O');
  await terminal.shows(/^held: false/m);
  terminal.type('\x1b[99;5u');
  await terminal.exits();
  expect(folder.keyRows('run.csv')).toEqual(['press up', 'release up', 'press right', 'release right']);
});

test('a player rewinds, takes over, and both timelines verify', async () => {
  const folder = new Folder({ 'game.ts': walkerSource() });
  const terminal = new Terminal(folder, `run game.ts ${TERMINAL}`);
  await terminal.reaches(100);
  terminal.tap('d');
  await terminal.reaches(terminal.tick + 10);
  terminal.type('\x1b[127u');
  await terminal.shows(/^tick [1-5]?\d\/\d+ {2}1x {2}rewind/m);
  terminal.type('\x1b[127;1:3u');
  terminal.tap('a');
  await terminal.shows(/^tick \d+ {2}1x {2}play {2}The timeline you left is kept in/m);
  await terminal.reaches(150);
  terminal.type('\x1b[24~');
  await until(() => folder.list('data/screenshots').length > 0);
  terminal.tap('q');
  expect(await terminal.exits()).toBe(0);
  const [cut] = folder.list('data/replays');
  expect([folder.keyRows('run.csv'), folder.keyRows(cut)]).toEqual([
    ['press left', 'release left'],
    ['press right', 'release right'],
  ]);
  const { lines } = await folder.rcade(`verify run.csv ${cut} --json --state`);
  expect(lines.map(({ ok, matched, objects }) => [ok, matched > 1, objects.dot.x])).toEqual([
    [true, true, 2],
    [true, true, 4],
  ]);
});

test('a replay can be paused and taken over, and the file that was watched stays as it is', async () => {
  const watched = 'tick,event,value\n5,tap,right\n5000,tap,right\n';
  const folder = new Folder({ 'game.ts': walkerSource(), 'old.csv': watched });
  const terminal = new Terminal(folder, `replay old.csv --game game.ts ${TERMINAL}`);
  await terminal.reaches(10);
  for (const key of 'spap') terminal.tap(key);
  await terminal.shows(/1x {2}play/);
  await terminal.reaches(terminal.tick + 5);
  terminal.tap('q');
  expect(await terminal.exits()).toBe(0);
  expect([folder.keyRows('run.csv'), folder.read('old.csv')]).toEqual([['press left', 'release left'], watched]);
  expect((await folder.rcade('verify run.csv --game game.ts')).status).toBe(0);
});

/** Runs the game between two readings of the terminal's settings. */
function inShell(folder) {
  const game = `sh -c 'echo $$ > pid; exec "$0" "$@"' "${process.execPath}" "${CLI}" run game.ts ${TERMINAL}`;
  return new Terminal(folder, [
    'sh',
    '-c',
    `echo before; stty -g > before; ${game}; echo "status $?"; stty -g > after`,
  ]);
}

test.each([
  ['the quit key', (terminal) => terminal.type('q'), 0],
  ['Ctrl-C', (terminal) => terminal.type('\x03'), 0],
  ['SIGTERM', (_, folder) => process.kill(Number(folder.read('pid'))), 0],
  ["a cartridge's exception", (terminal) => terminal.type('w'), 1],
  ['a cartridge that exits the process', (terminal) => terminal.type('s'), 7],
])('after %s the terminal is as it was', async (_, leave, status) => {
  const folder = new Folder({
    'game.ts': walkerSource({ extra: "if (ram.held.up) throw new Error('boom'); if (ram.held.down) process.exit(7);" }),
  });
  const terminal = inShell(folder);
  await terminal.reaches(5);
  leave(terminal, folder);
  await terminal.exits();
  expect(terminal.text).toMatch(
    new RegExp(`^before\n${status === 1 ? 'game.ts:9: .* on tick \\d+: boom\n' : ''}[\\s\\S]*status ${status}`),
  );
  expect(folder.read('after')).toBe(folder.read('before'));
  expect(terminal.emulator.modes).toMatchObject({
    wraparoundMode: true,
    sendFocusMode: false,
    mouseTrackingMode: 'none',
  });
  for (const [on, off] of [
    ['[?25l', '[?25h'],
    ['[>31u', '[<u'],
  ])
    expect(terminal.output.lastIndexOf(off)).toBeGreaterThan(terminal.output.lastIndexOf(on));
});

test('Ctrl-Z gives the terminal back to the shell, and the time away is a pause', async () => {
  const folder = new Folder({ 'game.ts': walkerSource() });
  const terminal = new Terminal(folder, ['sh', '-i']);
  terminal.type(`"${process.execPath}" "${CLI}" run game.ts ${TERMINAL}\r`);
  await terminal.reaches(5);
  const before = terminal.tick;
  terminal.type('\x1a');
  await terminal.shows(/Stopped|suspended/i);
  terminal.type('sleep 3; fg\r');
  await terminal.reaches(before);
  expect(terminal.tick).toBeLessThan(before + 150);
  await until(() => terminal.pixel(3, 2) === INK);
  terminal.type('q');
  await terminal.shows(/Recorded to/);
});

test('a terminal that is too small says what it needs, and draws once it is large enough', async () => {
  const terminal = new Terminal(new Folder(), `run snake ${TERMINAL}`, { columns: 40, rows: 10 });
  await terminal.shows(/too small: it is 40x10,\sand this game needs 64x23/);
  terminal.resize(80, 24);
  await until(() => terminal.pixel(14, 4) === GREEN);
  expect(terminal.text).not.toContain('too small');
});

test('only the cells that changed are written', () => {
  const painter = new Painter(24);
  const paint = (rows, status) =>
    painter.paint(
      { screen: bitmapOf(rows), palette: DEFAULT_PALETTE, echo: [], status, panel: [] },
      { columns: 80, rows: 24 },
    );
  paint(['222', '222', '222', '222'], 'tick 10 play');
  expect(paint(['222', '222', '222', '222'], 'tick 10 play')).toBe('');
  expect(paint(['222', '222', '212', '222'], 'tick 11 play')).toBe(
    '\x1b[2;2H\x1b[38;2;242;239;228;48;2;21;20;31m▀\x1b[0m\x1b[3;7H1',
  );
});

test.each([
  [8, '\x1b[38;5;167;48;5;234m▀'],
  [4, '\x1b[91;40m▀'],
  [1, '\x1b[1;1H▀'],
])('a terminal with %i bits of colour gets the nearest that it has', (depth, cell) => {
  const frame = { screen: bitmapOf(['3', '2']), palette: DEFAULT_PALETTE, echo: [], status: '', panel: [] };
  expect(new Painter(depth).paint(frame, { columns: 9, rows: 9 })).toContain(cell);
});

test('the mouse and typed text reach the game, with or without the kitty protocol, and replay', async () => {
  const folder = new Folder({ 'game.ts': POINTING });
  const terminal = new Terminal(folder, `run game.ts ${TERMINAL}`);
  await until(() => terminal.emulator.modes.mouseTrackingMode === 'any');
  terminal.type('hq=É\x7f\r\x1b[113::97;2;81u\x1b[113::97;2:3u\x1b[<35;2;2M\x1b[<0;8;4M\x1b[<0;8;4m');
  await terminal.shows(/^"hq=É\\b\\nQ" click 7 6/m);
  terminal.type('\x03');
  await terminal.exits();
  expect(terminal.emulator.modes.mouseTrackingMode).toBe('none');
  expect((await folder.rcade('verify run.csv --json --state')).json).toMatchObject({
    ok: true,
    objects: { text: 'hq=É\b\nQ', clicks: ['click 7 6'] },
  });
});

test('with no game named, a menu offers the bundled ones, and only the game is recorded', async () => {
  const folder = new Folder();
  const terminal = new Terminal(folder, 'run');
  await terminal.shows(/Enter to play diggers/);
  terminal.type('\x1b[A');
  await terminal.shows(/Enter to play snake/);
  terminal.type('\r');
  await until(() => terminal.pixel(14, 4) === GREEN);
  terminal.type('q');
  expect([await terminal.exits(), folder.list('data/replays')]).toEqual([0, [expect.stringContaining('snake-')]]);
});

test('what a cartridge logs goes to the status line, and is printed once the terminal is back', async () => {
  const folder = new Folder({
    'game.ts': walkerSource({ extra: "if (ram.ticks === 5) console.log('x is', ram.objects.dot.x);" }),
  });
  const terminal = new Terminal(folder, `run game.ts ${TERMINAL}`);
  await terminal.shows(/^tick .* x is 3/m);
  terminal.type('q');
  await terminal.exits();
  expect(terminal.text).toMatch(/^x is 3\n/);
});

test('Escape opens the menu, which keys and the mouse work, and the next run has the new key', async () => {
  const folder = new Folder({ 'game.ts': walkerSource({ fields: "sounds: { beep: 'a4' }," }) });
  const first = new Terminal(folder, 'run game.ts --display terminal');
  const click = async (text, offset = 0) => {
    await first.shows(text);
    const lines = first.text.split('\n');
    const row = lines.findIndex((line) => line.includes(text));
    const cell = `${lines[row].indexOf(text) + offset + 1};${row + 1}`;
    first.type(`\x1b[<0;${cell}M\x1b[<0;${cell}m`);
  };
  await first.reaches(1);
  first.type('\x1b');
  await click('options');
  await click('##########', 3);
  await first.shows(/> music +\[####------\] 40%/);
  first.type('\x1b[D\x1b[D\x1b[B\x1b[B\r\rk');
  await first.shows(/> up +k\n/);
  first.type('\x7f\x7fq');
  expect([await first.exits(), first.emulator.modes.mouseTrackingMode]).toEqual([0, 'none']);

  const second = new Terminal(folder, `run game.ts ${TERMINAL}`);
  await second.reaches(1);
  for (const key of 'wk') second.tap(key);
  await until(() => folder.keyRows('run.csv').length > 1);
  second.tap('\x1b');
  await second.shows('> resume');
  second.type('\x1b[B\r');
  await second.shows(/music .* 20%/);
  second.type('\x03');
  await second.exits();
  expect(folder.keyRows('run.csv')).toEqual(['press up', 'release up']);
});

test('the menu exports progress to the data folder, and imports it from the downloads on another machine', async () => {
  const extra = "ram.saveData.ups += Number(ram.actions.up); ram.echo = 'ups ' + ram.saveData.ups;";
  const files = { 'game.ts': walkerSource({ extra, fields: 'saveData: { ups: 0 },' }) };
  const [here, there] = [new Folder(files), new Folder(files)];
  const openProgress = async (terminal) => {
    terminal.tap('\x1b');
    await terminal.shows('> resume');
    terminal.type('\x1b[B\x1b[B\r');
    await terminal.shows('> export');
  };
  const first = new Terminal(here, 'run game.ts --display terminal');
  await first.reaches(1);
  first.tap('w');
  await first.shows('ups 1');
  await openProgress(first);
  first.type('\r');
  await first.shows('Exported your progress');
  const name = basename(here.list('data/exports')[0]);
  there.write(`home/Downloads/${name}`, here.read(`data/exports/${name}`));

  const second = new Terminal(there, 'run game.ts --display terminal', { env: { HOME: there.path('home') } });
  await second.shows('ups 0');
  await openProgress(second);
  second.type('\x1b[B\r');
  await second.shows(`> ${name}`);
  second.type('\r');
  expect(await second.shows(/ups 1\n.*Imported/)).toBeTruthy();
});
