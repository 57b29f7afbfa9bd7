import { say } from '../../../common/node/say.js';
import { printable } from '../../../common/text.js';
import type { AnyRAM } from '../../core/ram.js';
import { describeDebug } from '../../play/status.js';
import { frameAsText } from '../../tools/export/text.js';
import type { Outcome } from './play.js';

/** The result of a run. */
export interface RunSummary {
  readonly game: string;
  readonly seed: string;
  readonly ticks: number;
  readonly hash: string;
  readonly ended: boolean;
}

export function summaryOf(ram: AnyRAM): RunSummary {
  return { game: ram.rom.name, seed: ram.seed, ticks: ram.ticks, hash: ram.hash(), ended: ram.ended };
}

export function describeSummary({ game, seed, ticks, hash, ended }: RunSummary): string {
  return printable(`${game}, seed ${seed}: ${ended ? 'ended after ' : ''}${ticks} ticks, hash ${hash}`);
}

/** Prints the result once the display has closed. The recording's path is printed even if the last frame throws. */
export function reportOutcome(
  { run: { ram }, display, record, crash }: Outcome,
  options: { json?: boolean; stats?: boolean },
): void {
  try {
    if (crash) return;
    const lastFrame = display === 'none' ? frameAsText(ram) : '';
    if (!options.json) process.stdout.write(lastFrame);
    if (!options.json) say(describeSummary(summaryOf(ram)));
  } finally {
    if (options.stats) say(describeDebug(ram.debug).join('\n'));
    if (record) say(`Recorded to ${record}`);
  }
}
