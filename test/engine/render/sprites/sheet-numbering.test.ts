import { expect, test } from 'vitest';
import { renumber } from '../../../../engine/render/sprites/sheet-numbering.js';

// The file has six frames. The first and the last have no tag, and "hop" is inside "run".
const TAGS = [
  { name: 'idle', from: 1, to: 2 },
  { name: 'run', from: 3, to: 4 },
  { name: 'hop', from: 4, to: 4 },
];
const SLICE = { name: 'hand', keys: [2, 4].map((frame) => ({ frame, box: { x: frame } })) };

function read(names, frameTags = TAGS) {
  const warnings = [];
  const meta = renumber(names.split(','), { frameTags, slices: [SLICE] }, (message) => warnings.push(message));
  return {
    tags: meta.frameTags.map(({ name, from, to }) => `${name} ${from}-${to}`).join(', '),
    slice: meta.slices[0].keys.map(({ box }) => box.x).join(''),
    warnings: warnings.length,
  };
}

const named = (parts) => parts.replace(/[^,]+/g, 'hero $&.aseprite');
const WHOLE = 'idle 1-2, run 3-4, hop 4-4';

test.each([
  ['the defaults', named('0,1,2,3,4,5'), WHOLE, '002244', 0],
  ['one layer', named('(a) 0,(a) 1,(a) 2,(a) 3,(a) 4,(a) 5'), WHOLE, '002244', 0],
  ['Ignore Empty', named('2,3,4'), 'idle 0-0, run 1-2, hop 2-2', '224', 1],
  ['Split Tags', named('#idle 0,#idle 1,#run 0,#run 1,#hop'), 'idle 0-1, run 2-3, hop 4-4', '02244', 0],
  ['Split Tags and Ignore Empty', named('#idle 1,#run 0,#run 1,#hop'), 'idle 0-0, run 1-2, hop 3-3', '2244', 1],
  ['the frames of one tag', named('#run 0,#run 1'), 'run 0-1', '24', 2],
  ['the name {frame1}', '1,2,3,4,5,6', WHOLE, '002244', 0],
  ['the name {tag}{tagframe}', '0,idle0,idle1,run0,hop0,5', WHOLE, '002244', 0],
  ['the name {title} #{tag} {frame}.{extension}', named('# 0,#idle 1,#idle 2,#run 3,#hop 4,# 5'), WHOLE, '002244', 0],
])('tags and slices keep their frames in a sheet that was exported with %s', (_, names, tags, slice, warnings) => {
  expect(read(names)).toEqual({ tags, slice, warnings });
});

test.each([
  ['Split Layers', named('(a) 0,(a) 1,(b) 0,(b) 1'), 'it was exported with Split Layers'],
  ['Selected Frames', named('0,1,2'), 'Export one file with All Frames'],
  ['several files', `${named('0,1,2,3,4,5')},bat 0.aseprite,bat 1.aseprite`, 'Export one file'],
  ['Ignore Empty and the name {frame}', '0,2,3,4,5', 'by its Item Filename'],
  ['Split Tags and the name {tag}{tagframe}', 'idle0,idle1,run0,run1,hop0', 'by its Item Filename'],
])('a sheet that was exported with %s is refused', (_, names, message) => {
  expect(() => read(names)).toThrow(message);
});
