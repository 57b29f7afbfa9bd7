import { expect, test } from 'vitest';
import { readPad } from '../../../../engine/hosts/web/gamepads.js';

function read(count, down, axes) {
  const buttons = Array.from({ length: count }, (_, at) => ({ pressed: down.includes(at), value: 0 }));
  return readPad({ index: 0, id: 'pad', mapping: '', buttons, axes });
}

test('an Xbox pad as Linux reports it has its start button, directions and right stick, and idle triggers push nothing', () => {
  expect(read(11, [0, 7], [0, 0, -1, 0.5, 0, -1, -1, 0])).toMatchObject({
    pressed: ['pad-a', 'pad-start', 'pad-left'],
    sticks: { left: [0, 0], right: [0.5, 0] },
    triggers: [-1, -1],
  });
});

test.each([
  [-1, ['pad-up']],
  [-5 / 7, ['pad-right', 'pad-up']],
  [1 / 7, ['pad-down']],
  [5 / 7, ['pad-left']],
  [9 / 7, []],
  [0, []],
])('a hat at %f presses %j', (hat, pressed) => {
  expect(read(14, [], [0, 0, 0, 0, 0, 0, 0, 0, 0, hat]).pressed).toEqual(pressed);
});

test("an unknown pad's further buttons and axes are not taken for directions or a stick", () => {
  expect(read(16, [9, 12], [1, 0, -1, -1])).toMatchObject({
    pressed: ['pad-start'],
    sticks: { left: [1, 0], right: [0, 0] },
  });
});
