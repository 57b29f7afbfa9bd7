import { deepStrictEqual } from 'node:assert';
import { onTestFinished } from 'vitest';
import { finish } from '../../common/steps.js';
import { Machine } from '../../engine/core/machine.js';
import { bundle } from '../../engine/loader/bundle.js';
import { instantiate } from '../../engine/loader/load.js';
import { unpack } from '../../engine/state/index.js';
import { firstDifference, outline } from '../../engine/state/inspect/index.js';
import { recipeFolder } from './recipes.js';

const tap = (value) => [{ player: 1, event: 'tap', value }];
export const rowsOn = (tick) => (tick % 3 === 1 ? tap('up') : tick % 7 === 2 ? tap('down') : []);

/** All that the strict comparison sees of a world. */
export const strictly = (world) => [world.ticks, world.echo, world.hash(), world.fingerprint()];

const bundles = new Map();

/** A new instance of a cartridge's modules, in which no game code has run yet. */
export async function freshRom(source) {
  if (!bundles.has(source)) {
    bundles.set(source, bundle(recipeFolder({ 'game.ts': source }).path('game.ts')));
    onTestFinished(() => bundles.delete(source));
  }
  return (await instantiate(await bundles.get(source))).rom;
}

function whilePlaying(world, steps) {
  for (let count = 0; ; count++) {
    const { done, value } = steps.next();
    if (done) return value;
    if (count < 3) world.step(rowsOn(world.ticks));
    else world.expose();
  }
}

/** A checkpoint of this tick. It is written and opened in steps while the world plays on, which must change nothing. */
function checkpointWhilePlaying(world) {
  const [atOnce, state] = [world.checkpoint(), strictly(world)];
  const checkpoint = whilePlaying(world, world.checkpointOf(world.save()));
  deepStrictEqual(finish(unpack(checkpoint)), finish(unpack(atOnce)));
  const opening = world.onOpened(checkpoint, function* (opened) {
    yield;
    return strictly(opened);
  });
  deepStrictEqual(whilePlaying(world, opening), state);
  return checkpoint;
}

/** What a cartridge shows on each tick: in a straight run, and in one that moves to new modules on some ticks. */
export async function straightAndMoved(source, ticks = 20, isMoved = (tick) => tick % 3 === 0) {
  const plain = Machine.start(await freshRom(source), { history: false }).world;
  let { world } = Machine.start(await freshRom(source), { history: false });
  const [straight, moved] = [[], []];
  for (let tick = 0; tick < ticks; tick++) {
    if (isMoved(tick))
      ({ world } = Machine.start(await freshRom(source), { checkpoint: checkpointWhilePlaying(world) }));
    for (const it of [plain, world]) it.step(rowsOn(tick));
    straight.push([...strictly(plain), undefined]);
    moved.push([...strictly(world), firstDifference(outline(plain.inspect()), outline(world.inspect()))]);
  }
  return { straight, moved };
}
