import { createNumberedFile } from '../../../common/node/disk.js';
import { say } from '../../../common/node/say.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { Replay } from '../../../inputs/replay.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { Bundle } from '../../loader/bundle.js';
import { orReport } from '../../loader/failures.js';
import { instantiate } from '../../loader/load.js';
import { placesOf } from '../../loader/places.js';
import { datedPath } from '../../storage/data-folder.js';
import { clearOut } from '../../storage/retention.js';
import { confirm } from '../explore/findings.js';
import { readHints, type Subject } from '../explore/hints.js';
import { tickAllowance } from '../explore/shrink.js';
import { crashSighting, type Sighting } from '../explore/sighting.js';
import type { Finding } from './finding.js';

/** The most that shrinking a crash's replay may take. */
const SHRINK = { ticks: 500_000, seconds: 10 };

/** Describes a crash, and saves the shortest replay of it that can be found. */
export async function crashFinding(bundle: Bundle, replay: Replay, error: CartridgeError): Promise<Finding> {
  const reproduced = await reproduce(bundle, replay, crashSighting(error));
  const { tick, message } = reproduced?.sighting ?? crashSighting(error);
  const save = (run: Replay): string =>
    createNumberedFile(datedPath('replays', run.game, '-crash.csv'), formatReplay(run));
  const saved = reproduced && orReport(say, () => save(reproduced.run));
  clearOut();
  const lines = [message];
  // JS has no class of its own for a write to a frozen object.
  if (error.cause instanceof TypeError) {
    lines.push(
      "  If this line changes an object from the ROM: the ROM's constants are frozen, so change a copy in ram.objects.",
    );
  }
  if (!reproduced)
    lines.push('  It does not happen in every run, so the game depends on something that the host owns.');
  if (saved) lines.push(`  This replay reproduces it: ${saved}`);
  return { kind: 'crash', tick, place: placesOf(error.cause)[0], replay: saved, message: lines.join('\n') };
}

async function reproduce(bundle: Bundle, replay: Replay, sighting: Sighting): ReturnType<typeof confirm> {
  const freshSubject = async (): Promise<Subject> => ({ rom: (await instantiate(bundle)).rom, hints: readHints() });
  const whole = { ...replay, ticks: sighting.length, hashes: new Map() };
  try {
    return await confirm(whole, sighting, freshSubject, tickAllowance(SHRINK.ticks, SHRINK.seconds));
  } catch (error) {
    if (!(error instanceof CartridgeError)) throw error;
    // The game cannot even start, so no input is needed.
    return { sighting, run: { ...whole, rows: [] } };
  }
}
