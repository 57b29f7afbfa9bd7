import { ease, ROM, Tasks, tween, until, wait } from 'rcade';

const INEXACT = 'sin cos tan asin acos atan sinh cosh tanh asinh atanh exp expm1 log log2 log10 log1p cbrt'.split(' ');
const TAG = Symbol('tag');

class Purse {
  #coins = 0;
  readonly add = (coins) => (this.#coins += coins);
}

/** It stands for a class whose state the engine cannot see. */
class Handle {
  constructor(steps) {
    this.steps = steps;
  }
}

let nextId = 1;

export default ROM.init({
  name: 'every-row-2',
  screen: { width: 32, height: 24 },
  players: 2,
  version: 3,
  oldestVersion: 2,
  keybinds: { 'pad-lt': 'left', 'pad-rt': 'right', 'wheel-up': 'up', 'wheel-down': 'down' },
  saveData: { best: 0, unlocked: [], options: { volume: 1 } },
  deterministicGlobals: true,
  serializers: [{ type: Handle, save: (handle) => [handle.steps], restore: ([steps]) => new Handle(steps) }],
  moduleState: [{ save: () => nextId, restore: (saved) => (nextId = saved) }],
  startup({ saveData, version }) {
    const game = { tasks: new Tasks(), purse: new Purse(), handle: new Handle(0), at: { x: 0 }, seen: [], sum: 0 };
    game.tasks.every(7, () => game.seen.push(nextId++));
    game.tasks.after(45, () => game.seen.push('after'));
    return Object.assign(game, { version, start: JSON.stringify(saveData), kind: Purse, [TAG]: 1 });
  },
  custom(ram) {
    const game = ram.objects;
    function* script() {
      for (const curve of Object.keys(ease).sort()) {
        if (!/^(linear|in(Out)?|out)(Quad|Cubic|Quart|Sine|Expo|Circ|Back|Elastic|Bounce)?$/.test(curve)) continue;
        yield* tween(game.at, { x: game.at.x + 10 }, 3, ease[curve]);
      }
      yield* until(() => ram.actions.up);
      yield* wait(5);
      game.seen.push(ram.ticks);
    }
    if (ram.ticks === 0) game.running = game.tasks.start(script());
    game.tasks.step();
    const x = Math.random();
    game.results = [
      ...INEXACT.map((name) => Math[name](x)),
      Math.acosh(1 + x),
      Math.atan2(x, 2),
      Math.hypot(x, 3),
      x ** 2.5,
    ];
    game.sum += game.at.x + Date.now() + performance.now() + ram.saveData.best++;
    for (const { sticks, held } of ram.players)
      game.sum += sticks.left.x + 2 * sticks.left.y + 4 * sticks.right.x + 8 * sticks.right.y + held.left - held.right;
    game.purse.add(ram.actions.down ? 3 : 0);
    game.handle.steps++;
  },
});
