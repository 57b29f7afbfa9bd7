// tween.js reads `performance.now`, which counts game time.

import { Easing, Tween } from '@tweenjs/tween.js';
import { ROM } from 'rcade';

const dot = { x: 48, y: 32 };
let move: Tween | undefined;
let landings = 0;

export default ROM.init({
  name: 'tween',
  screen: { width: 96, height: 64 },
  startup: () => ({ dot }),
  custom({ actions }) {
    const x = 32 * (Number(actions.right) - Number(actions.left));
    const y = 20 * (Number(actions.down) - Number(actions.up));
    if (x !== 0 || y !== 0) {
      move = new Tween(dot).to({ x: 48 + x, y: 32 + y }, 400).easing(Easing.Elastic.Out);
      move.onComplete(() => landings++).start();
    }
    move?.update();
  },
  draw(scene) {
    scene.circle(dot.x, dot.y, 4, { color: 5 });
    scene.text(`landings ${landings}`, 2, 2);
  },
});
