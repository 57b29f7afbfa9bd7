import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { deserialize } from 'node:v8';
import { bundle } from '../../engine/loader/bundle.js';
import { firstDifference } from '../../engine/state/inspect/index.js';
import { ROOT } from './folder.js';
import { recipeFolder } from './recipes.js';

const built = (path) => JSON.stringify(pathToFileURL(join(ROOT, 'dist/engine', path)).href);

/** Plays each game from its checkpoint, if there is one, up to a tick. It leaves a checkpoint, and what it saw. */
const LEG = `import fs from 'node:fs'; import { serialize } from 'node:v8';
import ${built('node.js')};
import { instantiate } from ${built('loader/load.js')};
import { Machine } from ${built('core/machine.js')};
import { outline } from ${built('state/inspect/index.js')};
const [run, ends] = [process.argv[2], JSON.parse(process.argv[3])];
for (const [name, end] of Object.entries(ends)) {
  const [{ rom }, file] = [await instantiate(JSON.parse(fs.readFileSync(name + '.json'))), name + '.' + run];
  const { ram, world } = Machine.start(rom, { history: false, checkpoint: fs.existsSync(file) ? fs.readFileSync(file) : undefined });
  while (ram.ticks < end) {
    const turn = Math.floor(ram.ticks / 7), value = rom.actions[turn % rom.actions.length];
    if (ram.ticks % 7 < 2) ram.input({ player: 1 + (turn % rom.players), event: ram.ticks % 7 ? 'release' : 'press', value });
    ram.tick();
  }
  fs.writeFileSync(file + '.seen', serialize([ram.ticks, world.hash(), world.fingerprint(), outline(world.inspect())]));
  // Every second leg saves as a host does: in steps, between which the game plays on.
  const steps = world.checkpointOf(world.save());
  let step = end % 2 ? steps.next() : { done: true, value: ram.checkpoint() };
  for (; !step.done; step = steps.next()) ram.ticks < end + 3 ? ram.tick() : world.expose();
  fs.writeFileSync(file, step.value);
}`;

/**
 * Plays games straight in one process, and again in a new process for each leg. `ticksOf` gives the ticks on which the
 * legs of a game end. Returns, by game, what the strict comparison sees at the end of each of the two runs.
 */
export async function straightAndInLegs(sources, ticksOf) {
  const folder = recipeFolder({ ...sources, 'leg.mjs': LEG });
  for (const name of Object.keys(sources))
    folder.write(`${name}.json`, JSON.stringify({ ...(await bundle(folder.path(name))), map: '' }));
  const legs = Object.keys(sources).map((name) => [name, ticksOf(name)]);
  async function play(run, leg) {
    const ends = Object.fromEntries(legs.map(([name, ticks]) => [name, ticks.at(leg)]));
    const { status, stderr } = await folder.spawn(process.execPath, ['leg.mjs', run, JSON.stringify(ends)]).done;
    if (status !== 0) throw new Error(stderr.replace(/data:\S+/g, ''));
  }
  await play('straight', -1);
  for (const leg of legs[0][1].keys()) await play('moved', leg);
  const [straight, moved] = [{}, {}];
  for (const [name] of legs) {
    const [ours, theirs] = ['straight', 'moved'].map((run) =>
      deserialize(readFileSync(folder.path(`${name}.${run}.seen`))),
    );
    straight[name] = [...ours.slice(0, 3), undefined];
    moved[name] = [...theirs.slice(0, 3), firstDifference(ours[3], theirs[3])];
  }
  return { straight, moved };
}
