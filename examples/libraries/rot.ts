// rot-js seeds its random numbers while it loads, so seed them again for each run. Draw with the scene, in place of
// its `Display`.

import { ROM } from 'rcade';
import * as ROT from 'rot-js';

export default ROM.init({
  name: 'rot',
  screen: { width: 96, height: 64 },
  startup(ram) {
    ROT.RNG.setSeed(ram.rng.int(1, 1_000_000));
    const floor = new Set<string>();
    const dungeon = new ROT.Map.Digger(24, 16, { dugPercentage: 0.4 }).create(
      (x, y, wall) => wall || floor.add(`${x},${y}`),
    );
    const [x, y] = dungeon.getRooms()[0]!.getCenter() as [number, number];
    const sight = new ROT.FOV.PreciseShadowcasting((x, y) => floor.has(`${x},${y}`));
    return { floor, sight, hero: { x, y }, lit: [] as { x: number; y: number }[], gold: 0 };
  },
  custom({ objects: game, actions }) {
    const x = game.hero.x + Number(actions.right) - Number(actions.left);
    const y = game.hero.y + Number(actions.down) - Number(actions.up);
    if ((x !== game.hero.x || y !== game.hero.y) && game.floor.has(`${x},${y}`)) {
      game.hero = { x, y };
      game.gold += ROT.RNG.getUniformInt(0, 9);
    }
    game.lit = [];
    game.sight.compute(game.hero.x, game.hero.y, 6, (x, y) => game.lit.push({ x, y }));
  },
  draw(scene, { objects: { floor, hero, lit, gold } }) {
    for (const { x, y } of lit) scene.rect(4 * x, 4 * y, 4, 4, { color: floor.has(`${x},${y}`) ? 15 : 13 });
    scene.rect(4 * hero.x, 4 * hero.y, 4, 4, { color: 5 });
    scene.text(`gold ${gold}`, 2, 2);
  },
});
