import { blankReplay, type Replay } from '../../../inputs/replay.js';
import type { Row } from '../../../inputs/row.js';
import { SeededRng } from '../../core/rng.js';
import type { AnyROM } from '../../core/rom.js';
import type { Settings } from '../../core/types.js';
import { randomInput } from '../explore/random-player.js';

const WORDS = ['go', '42', 'hello'];
const EVERY_DEVICE = { typed: true, pointer: true, leftStick: true, rightStick: true };
/** The players change their style this often, so that even a short run uses every control. */
const TICKS_A_STYLE = 20;

/** A run of players who use every control at random. */
export function randomReplay(rom: AnyROM, seed: string, ticks: number, settings: Settings = {}): Replay {
  const rng = new SeededRng(`inputs ${seed}`);
  const rows: Row[] = [];
  const players = Array.from({ length: rom.players }, () => ({ held: {} as Record<string, boolean> }));
  for (let start = 0; start < ticks; start += TICKS_A_STYLE) {
    const input = randomInput({ rom, reads: EVERY_DEVICE, words: WORDS }, rng.int(0, 1e9), rng, players);
    for (let tick = start; tick < Math.min(ticks, start + TICKS_A_STYLE); tick++) {
      for (const row of input(tick)) {
        rows.push(row);
        if (row.event === 'press' || row.event === 'release')
          players[row.player - 1]!.held[row.value] = row.event === 'press';
      }
    }
  }
  return { ...blankReplay(rom, seed), settings, rows, ticks };
}
