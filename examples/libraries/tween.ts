// tween.js reads `performance.now`, and numbers its tweens with a counter in its module.
// Keep the tweens in a `Group` of your own, because its default group is outside the RAM.

import { Easing, Group, Sequence, Tween } from '@tweenjs/tween.js';
import { ROM } from 'rcade';

export default ROM.init({
  name: 'tween',
  screen: { width: 96, height: 64 },
  deterministicGlobals: true,
  moduleState: [
    {
      save: () => Reflect.get(Sequence, '_nextId'),
      restore: (id: number) => void Reflect.set(Sequence, '_nextId', id),
    },
  ],
  startup: () => ({ dot: { x: 48, y: 32 }, tweens: new Group(), landings: 0 }),
  custom({ objects: game, actions }) {
    const x = 32 * (Number(actions.right) - Number(actions.left));
    const y = 20 * (Number(actions.down) - Number(actions.up));
    if (x !== 0 || y !== 0) {
      const move = new Tween(game.dot).to({ x: 48 + x, y: 32 + y }, 400).easing(Easing.Elastic.Out);
      game.tweens.removeAll();
      game.tweens.add(move.onComplete(() => game.landings++).start());
    }
    game.tweens.update();
  },
  draw(scene, { objects: { dot, landings } }) {
    scene.circle(dot.x, dot.y, 4, { color: 5 });
    scene.text(`landings ${landings}`, 2, 2);
  },
});
