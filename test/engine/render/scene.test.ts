import { render } from 'rcade';
import { expect, test } from 'vitest';
import { bitmapOf, ramHolding, rowsOf } from '../../support/games.js';

const sprites = { dot: render.makeSprite(['#']) };
const dot = (x, more = {}) => ({ sprite: 'dot', x, y: 0, ...more });
const line = (objects, fields = {}) =>
  rowsOf(render.ram(ramHolding(() => objects, { screen: { width: 8, height: 1 }, sprites, ...fields })))[0];

test('members of an object, and of the collections directly in it, are drawn', () => {
  const objects = {
    one: dot(0),
    list: [dot(1), [dot(6)]],
    set: new Set([dot(2)]),
    map: new Map([['a', dot(3)]]),
    group: { a: dot(4) },
    score: 3,
    none: null,
  };
  expect(line(objects)).toBe('11111222');
  expect(line({})).toBe('22222222');
});

test('positions are floored, hidden members are skipped, and recolor may be an object', () => {
  expect(line([dot(1.9), dot(-0.5), dot(3, { visible: false }), dot(5, { recolor: { 1: 7 } })])).toBe('21222722');
});

test('a member with a draw method draws itself, once, on its own layer', () => {
  let draws = 0;
  class Bar {
    layer = 1;
    draw(scene, ram) {
      draws++;
      scene.rect(ram.ticks, 0, 3, 1, { color: 5 });
    }
  }
  const bar = new Bar();
  expect(line({ dot: dot(1), bar, again: [bar] })).toBe('51522222');
  expect(draws).toBe(1);
});

test('the camera shifts what is drawn after it is set, and an animation adds its offset', () => {
  const draw = (scene) => {
    scene.sprite({ frames: [bitmapOf(['3'])], offset: { x: 1 } }, 0, 0);
    scene.camera = { x: 10, y: 5 };
    scene.sprite('dot', 14, 5);
    expect(scene.viewer).toBeNull();
  };
  expect(line({}, { draw })).toBe('23221222');
});

test('animations that hand over in a ring are right after a billion ticks', () => {
  const ring = {
    a: { frames: [bitmapOf(['3']), bitmapOf(['4'])], next: 'b' },
    b: { frames: [bitmapOf(['5'])], next: 'a' },
  };
  expect(line([{ sprite: 'a', since: -1e9 }], { sprites: ring })[0]).toBe('4');
});

test.each([
  [dot(0, { sprite: 'dto' }), /in draw on tick 0: there is no sprite "dto". Did you mean "dot"\?/],
  [dot(0, { sprite: 5 }), /a sprite must come from render.makeSprite/],
  [dot(0, { layer: 'top' }), /a layer is a number or 'invert'/],
  [dot('3'), /x and y must be numbers/],
])('a member that cannot be drawn says why: %j', (member, message) => {
  expect(() => line([member])).toThrow(message);
});
