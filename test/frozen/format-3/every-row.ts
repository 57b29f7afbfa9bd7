import { ROM, Tasks, wait } from 'rcade';

const AT_LOAD = [Math.random(), Math.sin(1), 2 ** 0.5, Date.now()];
const KINDS = { bat: { speed: 2 } };
const names = new WeakMap();
let score = 0;

function* patrol(bat) {
  while (true) {
    bat.x += bat.kind.speed;
    yield* wait(7);
  }
}

export default ROM.init({
  name: 'every-row-3',
  id: 'frozen-3',
  screen: { width: 32, height: 24 },
  players: 2,
  saveData: { best: 0, unlocked: [] },
  startup(ram) {
    const game = { bat: { kind: KINDS.bat, x: 0 }, tasks: new Tasks(), seen: [...AT_LOAD, ram.savedGames.join()] };
    names.set(game.bat, 'bat');
    game.tasks.start(patrol(game.bat));
    setInterval(() => game.seen.push(score), 250);
    return Object.assign(game, { born: new Date(), pattern: /a/g });
  },
  custom(ram) {
    const game = ram.objects;
    game.tasks.step();
    if (ram.actions.up) setTimeout(() => (score += Math.random()), 100);
    if (ram.actions.down) ram.saveGame('two');
    for (const player of ram.players) player.saveData.best += Number(player.held.right);
    game.bests = ram.players.map(({ saveData }) => saveData.best);
    game.slots = ram.savedGames.join();
    game.name = names.get(game.bat);
    game.id = crypto.randomUUID();
  },
});
