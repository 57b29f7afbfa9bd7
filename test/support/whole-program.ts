import { Machine } from '../../engine/core/machine.js';
import { instantiate } from '../../engine/loader/load.js';
import { loadRecipe } from './recipes.js';

/** A cartridge with no options. `tick` is the body of `custom`, and what it returns goes to `ram.echo`. */
export const cartridge = ({ top = '', startup = '', tick, fields = '' }) => `import { ROM } from 'rcade';
${top}
function tick(ram) { const g = ram.objects, a = ram.actions; ${tick} }
export default ROM.init({ name: 'whole', screen: { width: 8, height: 8 }, ${fields}
  startup(ram) { ${startup} }, custom(ram) { ram.echo = JSON.stringify(tick(ram)) ?? ''; } });`;

const tap = (value) => [{ player: 1, event: 'tap', value }];
const rowsOn = (tick) => (tick % 3 === 1 ? tap('up') : tick % 7 === 2 ? tap('down') : []);
const seen = (world) => [world.echo, world.hash(), world.fingerprint()];

/**
 * What a cartridge shows on each tick: in a straight run, and in a run that plays wrong ticks and is restored before
 * every one. The second has its own instance of the modules, which it shares with a rival that plays other inputs.
 */
export async function straightAndRestored(source, ticks = 30) {
  const { bundle } = await loadRecipe(source);
  const start = (rom, seed = '0') => Machine.start(rom, { seed, history: false }).world;
  const plain = start((await instantiate(bundle)).rom);
  const straight = Array.from({ length: ticks }, (_, tick) => {
    plain.step(rowsOn(tick));
    return seen(plain);
  });
  const { rom } = await instantiate(bundle);
  const [rival, world] = [start(rom, 'other'), start(rom)];
  const restored = Array.from({ length: ticks }, (_, tick) => {
    const snapshot = world.save();
    for (const wrong of ['up', 'down']) world.step(tap(wrong));
    if (tick % 2) world.save();
    world.restoresInPlace = tick % 3 > 0;
    world.load(snapshot);
    if (tick % 4 === 0) rival.step(tap('up'));
    world.step(rowsOn(tick));
    return seen(world);
  });
  return { straight, restored, echoes: straight.map(([echo]) => echo && JSON.parse(echo)) };
}
