import { RAM, ROM, render } from 'rcade';
import { openReplay } from '../../engine/loader/open-replay.js';
import { rgbaOf } from '../../engine/render/palette/palette.js';
import { machineFor } from '../../engine/replay/start.js';
import { againstFrames, assertSame, quantile, report, time } from './measure.js';
import { swarm } from './workloads.js';

const frameOf = (ram) => rgbaOf(render.ram(ram), ram.rom.palette);

/** Steps back through the last 2,000 ticks of a demo, or of ten minutes of the swarm, five times. */
export async function rewinds(game) {
  const swarming = { rom: swarm(1000), replay: { seed: '0', settings: {}, rows: [], ticks: 36_000 } };
  const { rom, replay } = game === 'swarm' ? swarming : await openReplay(`games/${game}/demo.csv`, {});
  const steps = Math.min(2000, replay.ticks);
  const straight = machineFor(rom, replay, false).ram;
  straight.seek(replay.ticks - steps);
  const worst = Array.from({ length: 5 }, () => {
    const ram = machineFor(rom, replay).ram;
    while (ram.ticks < replay.ticks) ram.tick();
    const step = () => {
      ram.seek(ram.ticks - 1);
      frameOf(ram);
    };
    const times = Array.from({ length: steps }, () => time(step));
    assertSame(ram.hash(), straight.hash());
    return quantile(times, 0.99);
  });
  report(`a step back and its drawing, p99, \`${game}\``, 'a 60 Hz frame', againstFrames(worst), { within: 1 });
}

/** A RAM with this many 16×16 balls on 320×180. `fieldsOf` gives each ball's other fields. */
function balls(count, fieldsOf = () => ({})) {
  const ball = render.makeBitmap(16, 16);
  render.circle(ball, 8, 8, 8, { color: 4 });
  render.circle(ball, 6, 6, 3, { color: 5 });
  const startup = ({ rng }) =>
    Array.from({ length: count }, () => ({ sprite: 'ball', x: rng.int(0, 304), y: rng.int(0, 164), ...fieldsOf(rng) }));
  return RAM.init(
    ROM.init({ name: 'balls', screen: { width: 320, height: 180 }, sprites: { ball }, startup, custom() {} }),
  );
}

const timeFrames = (ram) => againstFrames(Array.from({ length: 25 }, () => time(() => frameOf(ram), 50)).slice(4));

export function sprites() {
  plainSprites();
  turnedSprites();
}

function plainSprites() {
  const ram = balls(1000);
  const { ball } = ram.rom.sprites;
  const expected = new Uint8Array(320 * 180).fill(2);
  for (const { x, y } of ram.objects) {
    for (const [at, pixel] of ball.pixels.entries()) if (pixel) expected[(y + (at >> 4)) * 320 + x + (at & 15)] = pixel;
  }
  assertSame(render.ram(ram).pixels, expected);
  report('1000 16×16 sprites on 320×180, as RGBA', 'a 60 Hz frame', timeFrames(ram), { within: 0.125 });
}

function turnedSprites() {
  const ram = balls(300, (rng) => ({ effects: { angle: 2 * Math.PI * rng.next(), origin: 'center' } }));
  const last = ram.objects.at(-1);
  assertSame(render.pixelAt(render.ram(ram), last.x, last.y) > 3, true);
  report('300 turned 16×16 sprites on 320×180, as RGBA', 'a 60 Hz frame', timeFrames(ram), { within: 0.125 });
}
