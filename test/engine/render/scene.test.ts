import { render, tilemap } from 'rcade';
import { expect, test } from 'vitest';
import { Scene } from '../../../engine/render/scene.js';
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

test('a tilemap at a fractional position has no seam', () => {
  const map = tilemap.make('###', { lookup: { '#': 1 }, tileWidth: 2, tileHeight: 1 });
  const draw = (scene) => scene.tilemap(map, [bitmapOf(['34'])], 0.9999999999999999, 0);
  expect(line({}, { draw })).toBe('34343422');
});

test('a fade covers every layer, and remap applies after it', () => {
  const faded = (amount, remap = null) => {
    const draw = (scene) => {
      scene.remap = remap;
      scene.fade(3, amount);
      scene.rect(0, 0, 4, 1, { layer: 'invert' });
    };
    return line({}, { draw });
  };
  expect([faded(0), faded(0.5), faded(1)]).toEqual(['11112222', '31313232', '33333333']);
  expect([faded(0.5, { 3: 7, 1: 0 }), faded(0, [0, 2, 1])]).toEqual(['72727272', '22221111']);
  expect(() => faded(Number.NaN)).toThrow("a fade's amount must be a number");
  expect(() => faded(0, { 1: 'red' })).toThrow('scene.remap[1] must be a palette index');
});

test("labels and names come from the host's view, and default to the first bound key and to null", () => {
  const keybinds = [{ space: 'jump', z: 'jump', p: 'pause' }, { enter: 'jump' }];
  const { ticks, rom } = ramHolding(() => ({}), { keybinds });
  const local = new Scene({ ticks, rom });
  expect([local.label('jump'), local.label('jump', 2), local.label('pause', 2)]).toEqual(['space', 'enter', 'p']);
  expect([local.names, local.device]).toEqual([[null, null], 'keyboard']);
  expect(() => local.label('jmup')).toThrow('there is no action "jmup". Did you mean "jump"?');
  const label = (action, player) => (action === 'jump' ? `A${player}` : undefined);
  const online = new Scene({ ticks, rom }, { viewer: 2, device: 'pad', label, names: ['host'] });
  expect(online.device).toBe('pad');
  expect([online.label('jump'), online.label('pause'), online.names]).toEqual(['A2', 'p', ['host', null]]);
});
