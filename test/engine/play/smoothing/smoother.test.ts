import { render } from 'rcade';
import { expect, test } from 'vitest';
import { romOf } from '../../../support/games.js';
import { Sitting } from '../../../support/sitting.js';

const WIDTH = 200;
const dot = (x, y) => ({ sprite: 'dot', x, y });

/** The hero on row 0 walks 2 pixels a tick while `right` is held, and `up` teleports it by 60. */
function game(fields = {}) {
  return romOf({
    screen: { width: WIDTH, height: 4 },
    sprites: { dot: render.makeSprite('#') },
    startup: () => ({ things: [dot(5, 1), dot(10, 0), dot(150, 2)] }),
    custom({ objects, held, actions }) {
      objects.things.find(({ y }) => y === 0).x += 2 * held.right + 60 * actions.up;
      if (actions.down) objects.things.shift();
    },
    draw: (scene, ram) => scene.objects(ram.objects),
    ...fields,
  });
}

/** Returns a sitting whose `film` gives the place of the dot on one row, in each of the next frames. */
function watching(rom, rows = []) {
  const sitting = new Sitting(rom, { rows });
  const placeOn = (row) => {
    const { pixels } = sitting.session.frame(true).screen;
    return pixels.subarray(row * WIDTH, (row + 1) * WIDTH).findIndex((color) => color !== pixels.at(-1));
  };
  const film = (count, row = 0) => Array.from({ length: count }, () => sitting.frames(1) && placeOn(row));
  film(30);
  return Object.assign(sitting, { film });
}

const walk = [
  { tick: 14, event: 'press', value: 'right' },
  { tick: 29, event: 'release', value: 'right' },
];
const GLIDE = [10, 15, 20, 25, 30, 35, 40, 40];
const about = (places) => places.map((x) => expect.toSatisfy((shown) => Math.abs(shown - x) <= 1));
const heroOf = (ram) => ram.objects.things.find(({ y }) => y === 0);
const drawAt = (scene, { x, y }) => scene.pixel(x, y);
class Hero {
  x = 10;
  y = 0;

  constructor(smooths) {
    this.smooths = smooths;
  }

  draw(scene) {
    drawAt(scene, this.smooths ? scene.smooth('me', this) : this);
  }
}

test.each([
  ['a member', {}],
  ['a named point', { draw: (scene, ram) => drawAt(scene, scene.smooth('hero', heroOf(ram))) }],
  ['a pair', { draw: (scene, ram) => scene.pixel(...scene.smooth(1, [heroOf(ram).x, 0])) }],
  ['a point whose key is an object', { draw: (scene, ram) => drawAt(scene, scene.smooth(heroOf(ram), heroOf(ram))) }],
  [
    'a member that is made for each frame',
    { draw: (scene, ram) => scene.objects(ram.objects.things.map((it) => ({ ...it }))) },
  ],
  ['a member that draws itself', { startup: () => ({ things: [new Hero(false)] }) }],
  ['a member that smooths itself', { startup: () => ({ things: [new Hero(true)] }) }],
])('%s glides to where a late row has put it, and the hash is that of the straight run', (_, fields) => {
  const sitting = watching(game(fields));
  sitting.ram.inputs.insert(walk);
  expect(sitting.film(8)).toEqual(about(GLIDE));
  expect(sitting.ram.hash()).toBe(sitting.straightHash());
});

test('with no rollback there is no delay, and draw runs once a frame', () => {
  let draws = 0;
  const draw = (scene, ram) => ++draws && scene.objects(ram.objects);
  const sitting = watching(game({ draw }), [{ tick: 30, event: 'press', value: 'right' }]);
  expect([sitting.film(3), draws]).toEqual([[12, 14, 16], 33]);
});

test('a rollback that moves nothing does not delay what is moving', () => {
  const sitting = watching(game(), [{ tick: 20, event: 'press', value: 'right' }]);
  sitting.ram.input({ tick: 10, event: 'tap', value: 'left' });
  expect(sitting.film(3)).toEqual([32, 34, 36]);
});

test.each([
  ['that the rollback reveals', 25],
  ['in the same frame as the rollback', 30],
])('a teleport %s is not smeared', (_, tick) => {
  const sitting = watching(game());
  sitting.ram.inputs.insert([
    { tick: 10, event: 'tap', value: 'left' },
    { tick, event: 'tap', value: 'up' },
  ]);
  expect(sitting.film(2)).toEqual([70, 70]);
});

test('a rollback that removes a member leaves the others in their own places', () => {
  const sitting = watching(game());
  sitting.ram.inputs.insert([...walk, { tick: 20, event: 'tap', value: 'down' }]);
  expect([sitting.film(2), sitting.film(2, 2), sitting.film(1, 1)]).toEqual([about([10, 15]), [150, 150], [-1]]);
});

test('a second rollback goes on from the place that is shown, and a glide ends while the game is paused', () => {
  const sitting = watching(game());
  sitting.ram.inputs.insert(walk);
  sitting.film(3);
  sitting.command('/pause').ram.inputs.replace([]);
  expect(sitting.film(8)).toEqual(about([25, 22, 20, 17, 15, 12, 10, 10]));
});

test('the camera can follow the smoothed place, and scene.local sees only real frames', () => {
  let frames = 0;
  const draw = (scene, ram) => {
    scene.camera.x = scene.smooth('camera', heroOf(ram)).x - 100;
    scene.objects(ram.objects);
    frames = scene.local.frames = (scene.local.frames ?? 0) + 1;
  };
  const sitting = watching(game({ draw }));
  sitting.ram.inputs.insert(walk);
  expect([sitting.film(8), frames]).toEqual([Array(8).fill(100), 38]);
});

test("the player's own time travel does not glide", () => {
  const sitting = watching(game(), walk).command('/pause').command('/save');
  const placeAfter = (...commands) => commands.map((command) => sitting.command(command)) && sitting.film(1)[0];
  expect([placeAfter('/seek 20'), placeAfter('/seek 30')]).toEqual([22, 40]);
  sitting.ram.inputs.replace([]);
  sitting.film(10);
  expect(placeAfter('/load')).toBe(40);
});

test('scene.confirmedTicks lags by as much as a row may be late', () => {
  const sitting = watching(game({ draw: (scene) => scene.pixel(scene.confirmedTicks, 0) }));
  expect(sitting.film(1)).toEqual([31]);
  sitting.session.lateness = 0.25;
  expect(sitting.film(2)).toEqual([16, 17]);
});

test('scene.smooth refuses what is no point', () => {
  expect(() => watching(game({ draw: (scene, ram) => scene.smooth(heroOf(ram)) }))).toThrow(
    /takes a key and then a point/,
  );
});
