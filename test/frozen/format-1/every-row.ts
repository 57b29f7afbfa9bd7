import { box, math, ROM, render, tilemap } from 'rcade';

const KINDS = { bat: { speed: 2 } };
const WALLS = tilemap.make(['#..#', '#..#', '####'], { lookup: { '#': 1 } });

class Tally {
  byInput = new Map();
  seen = new Set();
}

export default ROM.init({
  name: 'every-row',
  screen: { width: 32, height: 24 },
  players: 2,
  settings: { word: '', number: 1, flag: false },
  data: { KINDS, WALLS },
  startup({ settings }) {
    const floats = new Float64Array(8);
    const odd = [-0, Number.NaN, 10n, undefined, null, new Array(2), new Uint8Array(floats.buffer, 8, 8)];
    const body = { x: 12, y: 2, width: 3, height: 3 };
    return {
      settings: { ...settings },
      kind: KINDS.bat,
      tally: new Tally(),
      floats,
      odd,
      body,
      ink: render.makeBitmap(32, 24),
      order: [1, 2, 3, 4],
    };
  },
  custom({ objects, players, rng, ticks }) {
    const { tally, floats, body, ink, order } = objects;
    for (const player of players) {
      const input = JSON.stringify(player);
      tally.byInput.set(input, (tally.byInput.get(input) ?? 0) + 1);
    }
    tally.seen.add(rng.pick(rng.shuffle(order)) + rng.int(-3, 3)).add(tally);
    for (const [index, name] of ['sin', 'cos', 'tan', 'atan2', 'hypot', 'exp', 'log', 'pow'].entries()) {
      floats[index] += math[name](9 * rng.next(), 3 * rng.next());
    }
    box.move(body, 9 * rng.next() - 4.5, 9 * rng.next() - 4.5, WALLS);
    render.line(ink, body.x, body.y, ticks % 32, 0, { color: ticks % 7 });
    render.circle(ink, body.x, body.y, ticks % 5, { color: ticks % 11, fill: ticks % 2 === 0 });
    render.triangle(ink, body.x, body.y, 31, ticks % 24, 20, 23, { color: ticks % 3 });
  },
});
