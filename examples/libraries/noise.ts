// simplex-noise. The noise is made in `startup`, so that each seed has its own terrain.

import { ROM } from 'rcade';
import { createNoise2D } from 'simplex-noise';

export default ROM.init({
  name: 'noise',
  screen: { width: 96, height: 64 },
  startup() {
    const noise = createNoise2D();
    const groundAt = (x: number) => 42 + 12 * noise(x / 60, 0) + 2 * noise(x / 12, 9);
    return { groundAt, x: 0, y: groundAt(0) };
  },
  custom({ objects: game, held }) {
    game.x += Number(held.right) - Number(held.left);
    game.y = game.groundAt(game.x);
  },
  draw(scene, { objects: { groundAt, x, y } }) {
    for (let column = 0; column < 96; column++) scene.line(column, groundAt(x + column - 48), column, 63, { color: 7 });
    scene.circle(48, y - 3, 3, { color: 5 });
  },
});
