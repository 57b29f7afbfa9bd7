import { readFileSync } from 'node:fs';
import { box, RAM, render, tilemap } from 'rcade';
import { expect, test, vi } from 'vitest';
import { Scene } from '../../engine/render/scene.js';
import { ARENAS, BARREL, CRATE, FLOOR } from '../../games/duel/arenas.js';
import duel from '../../games/duel/index.js';
import { LAVA_STARTS, Round } from '../../games/duel/round.js';

function send(ram, event, value, ...players) {
  for (const player of players) ram.input({ player, event, value });
  ram.tick();
}

const fire = (ram, ...players) => send(ram, 'tap', 'fire', ...players);
const wait = (ram, ticks) => ram.seek(ram.ticks + ticks);
const tank = (ram, seat) => ram.objects.round.tanks.find((tank) => tank.seat === seat);
const lineUp = (ram) => ram.objects.round.tanks.map((tank) => tank.seat);
const wins = (ram) => ram.objects.seats.map((seat) => seat.wins);

function runUntil(ram, mode) {
  const limit = ram.ticks + 3000;
  while (ram.objects.mode !== mode && ram.ticks < limit) ram.tick();
  expect(ram.objects.mode).toBe(mode);
}

function fighting(players, settings = {}) {
  const ram = RAM.init(duel, { settings });
  fire(ram, ...players);
  fire(ram, ...players);
  runUntil(ram, 'fight');
  return ram;
}

/** Two people in an arena with only its outer walls. Each place is a tank's middle, and its angle. */
function staged(first, second, settings = {}) {
  const ram = fighting([1, 2], settings);
  for (let row = 1; row < 15; row++) {
    for (let column = 1; column < 31; column++) tilemap.set(ram.objects.round.map, column, row, FLOOR);
  }
  for (const [index, [x, y, angle = 0]] of [first, second].entries()) {
    Object.assign(tank(ram, index + 1), { x: x - 2.5, y: y - 2.5, angle });
  }
  return ram;
}

test('it waits on the title until a key is pressed, and that press only takes a seat', () => {
  const ram = RAM.init(duel);
  wait(ram, 200);
  expect([ram.objects.mode, ram.music]).toEqual(['title', 'parade']);
  fire(ram, 1);
  fire(ram, 3);
  wait(ram, 700);
  expect(ram.objects.mode).toBe('lobby');
  expect(ram.objects.seats.map((seat) => seat.taken)).toEqual([true, false, true, false]);
});

test('a seat that never gets ready does not hold up the match', () => {
  const ram = RAM.init(duel);
  fire(ram, 1, 2);
  fire(ram, 1);
  runUntil(ram, 'fight');
  expect([lineUp(ram), ram.music]).toEqual([[1, 2], 'battle']);
});

test.each([1, 2])('player %i, alone and idle, loses to the computer', (player) => {
  const ram = fighting([player], { wins: 1 });
  runUntil(ram, 'matchOver');
  expect(ram.objects).toMatchObject({ winner: 3 - player, computerWon: true });
});

test('a shot banks off a wall into a rival', () => {
  const ram = staged([20, 25, -Math.PI / 4], [60, 25]);
  fire(ram, 1);
  wait(ram, 60);
  expect([tank(ram, 1).armour, tank(ram, 2).armour]).toEqual([3, 2]);
});

test('a fan fires three shots, which cost one armour between them', () => {
  const ram = staged([20, 30], [28, 30]);
  ram.objects.round.pickups.push({ kind: 'fan', x: 18, y: 28, width: 4, height: 4 });
  ram.tick();
  fire(ram, 1);
  expect(ram.objects.round.shots).toHaveLength(3);
  wait(ram, 20);
  expect([ram.objects.round.shots.length, tank(ram, 2).armour]).toEqual([0, 2]);
});

test('a barrel sets off the next, which breaks a crate and hurts a tank', () => {
  const ram = staged([20, 30], [62, 38]);
  const { map } = ram.objects.round;
  tilemap.set(map, 12, 7, BARREL);
  tilemap.set(map, 15, 7, BARREL);
  tilemap.set(map, 17, 7, CRATE);
  fire(ram, 1);
  wait(ram, 60);
  expect([12, 15, 17].map((column) => tilemap.get(map, column, 7))).toEqual([FLOOR, FLOOR, FLOOR]);
  expect([tank(ram, 1).armour, tank(ram, 2).armour]).toEqual([3, 2]);
});

test('lava ends a round in which nobody moves, and a draw scores nothing', () => {
  const ram = fighting([1, 2]);
  runUntil(ram, 'roundOver');
  expect(ram.objects.round.age).toBeGreaterThan(LAVA_STARTS);
  expect([ram.objects.winner, wins(ram)]).toEqual([null, [0, 0, 0, 0]]);
});

test('someone who joins during a round fights in the next, in the next arena, and the computer steps down', () => {
  const ram = fighting([1]);
  const { arena } = ram.objects.round;
  send(ram, 'join', '', 4);
  expect(lineUp(ram)).toEqual([1, 2]);
  runUntil(ram, 'countdown');
  expect([lineUp(ram), wins(ram)[1], ram.objects.round.arena]).toEqual([[1, 4], 0, (arena + 1) % ARENAS.length]);
});

test('the computer drives the tank of someone who leaves, until they return', () => {
  const ram = fighting([1, 2, 3]);
  const start = tank(ram, 3).centre;
  send(ram, 'leave', '', 3);
  wait(ram, 60);
  expect(tank(ram, 3).centre).not.toEqual(start);
  send(ram, 'join', '', 3);
  expect(tank(ram, 3).orders).toEqual({ x: 0, y: 0, fire: false });
});

test('the match waits a minute with its score when everyone has left, and then the title returns', () => {
  const ram = fighting([1, 2]);
  tank(ram, 2).armour = 0;
  runUntil(ram, 'countdown');
  send(ram, 'leave', '', 1, 2);
  wait(ram, 3000);
  send(ram, 'join', '', 1, 2);
  runUntil(ram, 'fight');
  expect(wins(ram)).toEqual([1, 0, 0, 0]);
  send(ram, 'leave', '', 1, 2);
  wait(ram, 3600);
  expect([ram.objects.mode, ram.music]).toEqual(['title', 'parade']);
});

test.each(['roundOver', 'fight'])("a person who joins in the mode %s does not get the computer's wins", (mode) => {
  const ram = fighting([1]);
  tank(ram, 1).armour = 0;
  runUntil(ram, 'roundOver');
  runUntil(ram, mode);
  expect(wins(ram)).toEqual([0, 1, 0, 0]);
  send(ram, 'join', '', 2);
  runUntil(ram, 'fight');
  expect(wins(ram)).toEqual([0, 0, 0, 0]);
});

test('a join that arrives late gives the same hash as one on time', () => {
  const [onTime, late] = [fighting([1]), fighting([1])];
  const row = { tick: onTime.ticks + 50, player: 2, event: 'join', value: '' };
  onTime.input(row);
  wait(onTime, 200);
  wait(late, 200);
  const without = late.hash();
  late.input(row);
  late.seek(onTime.ticks);
  expect(late.hash()).toBe(onTime.hash());
  expect(late.hash()).not.toBe(without);
});

test("only the viewer's own tank has a pointer over it", () => {
  const ram = staged([20, 30], [100, 30]);
  const marked = (viewer) => [20, 100].map((x) => render.pixelAt(render.ram(ram, { viewer }), x, 30) === 1);
  expect([null, 1, 2].map(marked)).toEqual([
    [false, false],
    [true, false],
    [false, true],
  ]);
});

test('after a win, fire starts a rematch from no score, but not at once', () => {
  const ram = staged([20, 30], [40, 30], { wins: 1, armour: 1 });
  fire(ram, 1);
  runUntil(ram, 'matchOver');
  fire(ram, 2);
  expect(ram.objects).toMatchObject({ mode: 'matchOver', winner: 1, computerWon: false });
  wait(ram, 90);
  fire(ram, 2);
  fire(ram, 1, 2);
  runUntil(ram, 'fight');
  expect([wins(ram), ram.objects.round.survivors.length]).toEqual([[0, 0, 0, 0], 2]);
});

test.each(ARENAS.map(({ name }, index) => [name, index]))(
  '%s fills the screen and has four clear starts',
  (_, index) => {
    const { map, tanks } = new Round(index, [1, 2, 3, 4], 3);
    expect([map.width, map.height]).toEqual([32, 16]);
    expect(tanks.flatMap((tank) => box.tiles(tank, map)).filter(({ tile }) => tile !== FLOOR)).toEqual([]);
  },
);

test('a setting out of range is refused', () => {
  expect(() => RAM.init(duel, { settings: { wins: 0 } })).toThrow(/wins must be a whole number from 1 to 9/);
  expect(() => RAM.init(duel, { settings: { armour: 6 } })).toThrow(/armour must be a whole number from 1 to 5/);
});

test('the demo is a match of four that ends with a winner', () => {
  const lines = readFileSync(new URL('../../games/duel/demo.csv', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const rows = lines.slice(1).map((line) => line.split(','));
  const find = (wanted) => rows.find(([, , event]) => event === wanted);
  const ram = RAM.init(duel, { seed: find('seed')[3], settings: { wins: 2 } });
  for (const [tick, player, event, value] of rows) {
    if (player) ram.input({ tick: Number(tick), player: Number(player), event, value });
  }
  ram.seek(Number(find('end')[0]));
  expect(ram.objects).toMatchObject({ mode: 'matchOver', winner: 4, computerWon: false });
  expect([lineUp(ram), wins(ram)]).toEqual([
    [1, 2, 3, 4],
    [0, 0, 1, 2],
  ]);
});

const taken = (ram) => ram.objects.seats.filter((seat) => seat.taken).map((seat) => seat.number);

/** Every text that a frame draws. */
function textsOf(ram, view) {
  const spy = vi.spyOn(Scene.prototype, 'text');
  render.ram(ram, view);
  const texts = spy.mock.calls.map(([text]) => text);
  spy.mockRestore();
  return texts;
}

test('online, the host has their seat from the start, and the lobby waits until they press a key', () => {
  const ram = RAM.init(duel);
  const view = { viewer: 2, names: ['Ada', 'Player 2'] };
  send(ram, 'join', '', 2);
  fire(ram, 2);
  wait(ram, 1200);
  expect([ram.objects.mode, taken(ram)]).toEqual(['lobby', [1, 2]]);
  expect(textsOf(ram, view)).toEqual(expect.arrayContaining(['Ada', 'you', 'waiting for Ada']));
  expect(textsOf(ram, view).filter((text) => ['ai', 'join', 'p3', 'p4'].includes(text))).toEqual([]);
  fire(ram, 1);
  runUntil(ram, 'fight');
  expect([lineUp(ram), textsOf(ram, view).includes('open')]).toEqual([[1, 2], false]);
});

test('a Cyrillic name is spelled in Latin letters, and one that cannot be drawn gives way to the seat', () => {
  const ram = RAM.init(duel);
  send(ram, 'join', '', 2, 3);
  expect(textsOf(ram, { viewer: 1, names: ['', 'Маша', '明子'] })).toEqual(expect.arrayContaining(['masha', 'p3']));
});

test('a shared screen offers its empty seats, and its prompts name the buttons of the device in use', () => {
  const ram = RAM.init(duel);
  expect([textsOf(ram), textsOf(ram, { label: () => 'a' })]).toEqual(
    ['press space', 'press a'].map((text) => expect.arrayContaining([text])),
  );
  fire(ram, 1);
  expect(textsOf(ram)).toEqual(expect.arrayContaining(['wasd', 'space', 'arrows', 'enter', 'join']));
});

test.each([
  [2, 1],
  [1, 0],
])('in version %i, one of three who misses the start of a round has %i of their 1 win left', (version, left) => {
  const ram = RAM.init(duel, { version });
  send(ram, 'join', '', 2, 3);
  fire(ram, 1);
  fire(ram, 1, 2, 3);
  runUntil(ram, 'fight');
  for (const seat of [1, 2]) tank(ram, seat).armour = 0;
  runUntil(ram, 'roundOver');
  send(ram, 'leave', '', 3);
  runUntil(ram, 'fight');
  send(ram, 'join', '', 3);
  expect([lineUp(ram), wins(ram)[2]]).toEqual([[1, 2], left]);
});

test('alone, an arrow key does not remove the computer, and a seat taken by mistake goes back to it after a round', () => {
  const ram = fighting([1]);
  send(ram, 'tap', 'left', 2);
  wait(ram, 5);
  expect(taken(ram)).toEqual([1]);
  fire(ram, 2);
  expect(taken(ram)).toEqual([1, 2]);
  for (let round = 0; round < 2; round++) {
    fire(ram, 1);
    tank(ram, 2).armour = 0;
    runUntil(ram, 'countdown');
    runUntil(ram, 'fight');
  }
  expect([taken(ram), lineUp(ram)]).toEqual([[1], [1, 2]]);
});
