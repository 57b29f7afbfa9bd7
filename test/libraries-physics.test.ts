import { describe, expect, test, vi } from 'vitest';
import { RAM } from '../engine/core/ram.js';
import { SeededRng } from '../engine/core/rng.js';
import { straight } from './support/games.js';
import { Network } from './support/network.js';
import { loadRecipe, machineOn, RECIPES } from './support/recipes.js';

/** The top of the planck recipe, and then a game in which bodies of every kind come, collide, sleep and go. */
const CHURN = `${RECIPES['planck.ts'].split('export default')[0]}
import { RevoluteJoint } from 'planck';
export default ROM.init({
  name: 'churn',
  screen: { width: 8, height: 8 },
  startup() {
    const game = { world: new World({ gravity: { x: 0, y: 30 } }), bodies: [], partings: 0 };
    game.world.createBody().createFixture(new Chain([{ x: 0, y: 0 }, { x: 0, y: 3 }, { x: 3, y: 3 }, { x: 3, y: 0 }], true));
    game.world.on('end-contact', () => game.partings++);
    return game;
  },
  custom({ objects: { world, bodies }, rng }) {
    if (bodies.length < 6 && rng.next() < 0.15) {
      const body = world.createDynamicBody({ position: { x: 1 + rng.next(), y: 1 }, angle: rng.next(), bullet: rng.next() < 0.3 });
      body.createFixture(rng.next() < 0.5 ? new Box(0.4, 0.3) : new Circle(0.4), { density: 1, restitution: rng.next() });
      if (bodies.length > 0 && rng.next() < 0.2) world.createJoint(new RevoluteJoint({}, body, bodies[0], body.getPosition()));
      bodies.push(body);
    }
    world.step(1 / 60);
    // After a step, the solver still lists the contacts that this frees.
    if (bodies.length > 0 && rng.next() < 0.1) world.destroyBody(rng.shuffle(bodies).pop());
  },
});`;

describe('planck', () => {
  test('two RAMs at once match their straight runs through deep rollbacks, while bodies come and go', async () => {
    const { rom } = await loadRecipe(CHURN);
    const rng = new SeededRng('rollbacks');
    const ticks = 150;
    const runs = ['a', 'b'].map((seed) => {
      const { ram } = machineOn(rom, { seed, rows: [] });
      const hashes = [ram.hash()];
      while (ram.ticks < ticks) {
        ram.tick();
        hashes.push(ram.hash());
      }
      expect(ram.objects.partings).toBeGreaterThan(20);
      return { machine: machineOn(rom, { seed, rows: [] }), hashes, snapshots: [] };
    });
    for (let tick = 0; tick < ticks; tick++) {
      for (const { machine, hashes, snapshots } of runs) {
        const { ram, world } = machine;
        snapshots.push(world.save());
        if (rng.next() < 0.3) {
          world.restoresInPlace = rng.next() < 0.8;
          world.load(snapshots[Math.max(0, tick - rng.pick([0, 1, 2, 8, 40]))]);
        }
        while (ram.ticks <= tick) ram.tick();
        expect(ram.hash(), `tick ${tick}`).toBe(hashes[tick + 1]);
      }
    }
  });

  test('two peers play online through 150 ms of delay, and agree', async () => {
    const { rom } = await loadRecipe(RECIPES['planck.ts']);
    const ticks = 300;
    const network = new Network(rom, { players: 2, ticks });
    const peers = [0, 1].map(() => network.run(0.5).join({ latency: 0.15, jitter: 0.02 }));
    const rng = new SeededRng('players');
    network.run(8, ({ match, act }) => {
      if (!match.started || match.inputTick >= ticks || rng.next() > 0.06) return;
      const [towards, away] = match.seat === 1 ? ['right', 'left'] : ['left', 'right'];
      act(
        ...rng.pick([
          ['press', towards],
          ['release', towards],
          ['tap', away],
          ['tap', 'jump'],
        ]),
      );
    });
    const rams = network.finish();
    const oracle = straight(rom, [...rams[0].inputs], ticks, { seed: network.spec.seed });
    for (const [index, ram] of rams.entries()) {
      expect([peers[index].match.ending, ram.ticks, ram.hash()]).toEqual([{ ok: true }, ticks, oracle.hash()]);
      expect(ram.debug.rollbacks).toBeGreaterThan(10);
    }
    expect(oracle.objects.bumps).toBeGreaterThan(15);
  });
});

test('a Rapier world that a rollback or a restart discards is freed once, and the one in use never is', async () => {
  const { rom } = await loadRecipe(RECIPES['rapier.ts']);
  const { prototype } = rom.serializers[0].type;
  const [step, free] = [vi.spyOn(prototype, 'step'), vi.spyOn(prototype, 'free')];
  const ram = RAM.init(rom);
  // The ball rolls off the edge, which restarts the game.
  ram.input({ tick: 0, event: 'press', value: 'left' });
  for (let tick = 0; tick < 150; tick++) {
    ram.tick();
    if (tick % 10 === 9) ram.input({ tick: tick - 5, event: 'tap', value: 'right' });
    // Reading the objects makes the next restore build new ones, and not write into these.
    if (tick % 20 === 0) expect(ram.objects.world.bodies.len()).toBe(4);
    while (ram.ticks <= tick) ram.tick();
  }
  const worlds = [...new Set(step.mock.contexts)];
  expect(worlds.length).toBeGreaterThan(ram.debug.rollbacks + 1);
  expect(ram.debug.rollbacks).toBe(15);
  expect(worlds.pop() === ram.objects.world).toBe(true);
  expect(free.mock.contexts.map((world) => worlds.indexOf(world))).toEqual([...worlds.keys()]);
  expect(ram.hash()).toBe(straight(rom, [...ram.inputs], 150, { seed: ram.seed }).hash());
});
