import { ROM, Tasks, wait } from 'rcade';

/** A guard walks, rests and turns round, for ever. The remote player slows all of them down. */
function* patrol(guard, ram) {
  for (let direction = 1; ; direction = -direction) {
    for (let step = 0; step < guard.range; step++) {
      guard.x += direction * (ram.player(2).held.push ? 0.25 : 0.5);
      yield;
    }
    yield* wait(guard.rest);
  }
}

export default ROM.init({
  name: 'tasks',
  screen: { width: 320, height: 180 },
  keybinds: { d: 'push' },
  players: 2,
  startup(ram) {
    const { rng } = ram;
    const guards = Array.from({ length: 1000 }, () => ({ x: 0.5, range: rng.int(20, 60), rest: rng.int(5, 15) }));
    const tasks = new Tasks();
    for (const guard of guards) tasks.start(patrol(guard, ram));
    return { guards, tasks };
  },
  custom: (ram) => ram.objects.tasks.step(),
});
