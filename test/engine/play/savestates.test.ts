import { expect, test } from 'vitest';
import { formatReplay } from '../../../inputs/csv/writer.js';
import { walker } from '../../support/games.js';
import { Sitting, staleHashes } from '../../support/sitting.js';

/** The text of a savestate of tick 600, with D held since tick 300. */
function savestateOf(rom) {
  const sitting = new Sitting(rom, { seed: 'saved' }).frames(300);
  sitting.key('d', true);
  sitting.frames(300).tap('f5');
  return { text: sitting.slots.get(1), hash: sitting.ram.hash() };
}

function loading(rom, text) {
  const sitting = new Sitting(rom).frames(30);
  sitting.slots.set(1, text);
  return sitting;
}

const replayOf = ({ playback }) => formatReplay(playback.run.replay(playback.furthest));
const withoutCheckpoint = (text) => text.replace(/^.*,checkpoint,.*\n/gm, '');

test('a savestate opens without running a tick, and can still be rewound through its inputs', () => {
  const { rom, calls } = walker();
  const { text, hash } = savestateOf(rom);
  const sitting = loading(rom, text);
  calls.custom = 0;
  sitting.tap('f9');
  expect([calls.custom, sitting.ram.ticks, sitting.ram.hash()]).toEqual([0, 600, hash]);
  sitting.frames(100).tap('f5');
  expect([sitting.ram.held.right, staleHashes(sitting.slots.get(1), rom)]).toEqual([false, []]);
  expect(sitting.slots.get(1)).toMatch(/^60,,hash,[\s\S]*^300,1,press,right/m);
  sitting.tap('pageup');
  expect([sitting.ram.ticks, sitting.ram.hash()]).toEqual([400, sitting.straightHash()]);
});

test('under other code it opens as the same world, and the run starts there with its keys let go', () => {
  const { text, hash } = savestateOf(walker().rom);
  const { rom } = walker({ custom: (ram) => Object.assign(ram.objects, { x: ram.objects.x + 2 * ram.held.right }) });
  const sitting = loading(rom, text).tap('f9');
  expect([sitting.ram.ticks, sitting.ram.hash()]).toEqual([600, hash]);
  const { x } = sitting.ram.objects;
  sitting.frames(130).tap('home');
  expect(sitting.ram.ticks).toBe(600);
  sitting.tap('w').frames(130).tap('f5');
  expect([sitting.ram.objects.x, staleHashes(replayOf(sitting), rom), staleHashes(sitting.slots.get(1), rom)]).toEqual([
    x,
    [],
    [],
  ]);
  expect(sitting.frames(10).tap('f9').ram.ticks).toBe(730);
});

test('one with no checkpoint still opens, unless it would open as another world', () => {
  const { rom } = walker();
  const { text, hash } = savestateOf(rom);
  expect(loading(rom, withoutCheckpoint(text)).tap('f9').ram.hash()).toBe(hash);
  const sitting = loading(walker({ custom() {} }).rom, withoutCheckpoint(text));
  const before = sitting.ram.hash();
  sitting.tap('f9').settle();
  expect([sitting.ram.hash(), sitting.notices.at(-1)]).toEqual([
    before,
    expect.stringMatching(/^Slot 1: by tick 60.*not opened/),
  ]);
  expect(sitting.frames(10).ram.ticks).toBe(40);
});

test('a checkpoint is not used once the inputs before it have been edited', () => {
  const { rom } = walker();
  const edited = savestateOf(rom)
    .text.replace('press,right', 'press,left')
    .replace(/^.*,hash,.*\n/gm, '');
  const sitting = loading(rom, edited).tap('f9');
  expect([sitting.ram.ticks, sitting.ram.objects.x < 0, sitting.ram.hash()]).toEqual([
    600,
    true,
    sitting.straightHash(),
  ]);
});

test('a damaged checkpoint is refused, and play goes on', () => {
  const { rom } = walker();
  const { text } = savestateOf(rom);
  const sitting = new Sitting(rom, { seed: 'saved' }).frames(30);
  sitting.slots.set(1, text.replace(/(1\/1 .*).{16}(.{16})$/m, `$1${'A'.repeat(16)}$2`));
  sitting.tap('f9').frames(10);
  expect([sitting.ram.ticks, sitting.ram.hash(), sitting.notices.at(-1)]).toEqual([
    40,
    sitting.straightHash(),
    expect.stringMatching(/^Slot 1: /),
  ]);
});
