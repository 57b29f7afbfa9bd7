import type { Replay } from '../../../inputs/replay.js';
import type { Row } from '../../../inputs/row.js';
import { SeededRng } from '../../core/rng.js';
import type { AnyROM } from '../../core/rom.js';
import type { Settings } from '../../core/types.js';

const TEXTS = ['a', 'go', 'x', '1', '42', '+', '*', '(', ')', ' ', '\n', '\b', 'hello'];

/** A run of players who mash every control, some frantically and some at leisure. */
export function randomReplay(rom: AnyROM, seed: string, ticks: number, settings: Settings = {}): Replay {
  const rng = new SeededRng(`inputs ${seed}`);
  const rows: Row[] = [];
  for (let player = 1; player <= rom.players; player++) {
    const longestGap = rng.pick([4, 12, 30]);
    const add = (tick: number, event: Row['event'], value = ''): void => {
      if (tick < ticks) rows.push({ tick, player, event, value });
    };
    for (let tick = rng.int(0, longestGap); tick < ticks; tick += rng.int(0, longestGap)) {
      const roll = rng.int(0, 99);
      if (roll < 10) {
        add(tick, 'point', `${rng.int(-1, rom.screen.width)} ${rng.int(-1, rom.screen.height)}`);
      } else if (roll < 16) {
        add(tick, 'text', rng.pick(TEXTS));
      } else if (roll < 17 && player > 1) {
        add(tick, 'leave');
      } else if (rom.actions.length > 0) {
        const action = rng.pick(rom.actions);
        add(tick, roll < 40 ? 'tap' : 'press', action);
        if (roll >= 40) add(tick + rng.int(1, 3 * longestGap), 'release', action);
      }
    }
  }
  return {
    game: rom.name,
    version: rom.version,
    seed,
    settings,
    rows: rows.sort((a, b) => a.tick - b.tick),
    hashes: new Map(),
    ticks,
  };
}
