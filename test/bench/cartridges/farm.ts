// A field of 20,000 plants, of which only those that have been watered grow, with 150 hens that wander over it.
import { ROM } from 'rcade';
import { createNoise2D } from 'simplex-noise';

const [WIDTH, HEIGHT, RIPE] = [200, 100, 3];
const CROPS = { wheat: { ticks: 200, price: 3 }, corn: { ticks: 400, price: 7 }, tree: { ticks: 2000, price: 20 } };

class Plant {
  stage = 0;
  awake = false;
  water = 0;
  timer = 0;

  constructor(id, kind) {
    Object.assign(this, { id, x: id % WIDTH, y: Math.floor(id / WIDTH), kind });
  }
}

function tend(farm, plant) {
  if (plant.stage === RIPE) {
    plant.stage = 0;
    farm.gold += CROPS[plant.kind].price;
  } else if (!plant.awake) {
    plant.awake = true;
    farm.growing.push(plant);
  }
}

export default ROM.init({
  name: 'farm',
  screen: { width: 320, height: 180 },
  keybinds: { space: 'tend' },
  players: 2,
  startup({ rng }) {
    const noise = createNoise2D(() => rng.next());
    const cropAt = (height) => (height > 0.4 ? 'tree' : height > -0.1 ? 'corn' : 'wheat');
    const sow = (_, id) => new Plant(id, cropAt(noise((id % WIDTH) / 20, Math.floor(id / WIDTH) / 20)));
    const hatch = () => ({ x: rng.int(0, WIDTH - 1), y: rng.int(0, HEIGHT - 1), heading: 6 * rng.next() });
    const [plants, hens] = [Array.from({ length: WIDTH * HEIGHT }, sow), Array.from({ length: 150 }, hatch)];
    return { plants, hens, growing: [], gold: 0 };
  },
  custom({ objects: farm, players, rng, ticks }) {
    for (const { actions } of players) if (actions.tend) tend(farm, rng.pick(farm.plants));
    if (ticks % 10 === 0) tend(farm, rng.pick(farm.plants));
    for (const plant of farm.growing) {
      if (++plant.timer < CROPS[plant.kind].ticks) continue;
      plant.timer = 0;
      plant.awake = ++plant.stage < RIPE;
    }
    farm.growing = farm.growing.filter(({ awake }) => awake);
    for (const hen of farm.hens) {
      hen.heading += (rng.next() - 0.5) / 5;
      hen.x = (hen.x + 0.03 * Math.cos(hen.heading) + WIDTH) % WIDTH;
      hen.y = (hen.y + 0.03 * Math.sin(hen.heading) + HEIGHT) % HEIGHT;
    }
  },
});
