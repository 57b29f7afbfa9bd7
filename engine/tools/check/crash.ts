import { createNumberedFile } from '../../../common/node/disk.js';
import { say } from '../../../common/node/say.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { Replay } from '../../../inputs/replay.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import { render } from '../../core/draw.js';
import type { Bundle } from '../../loader/bundle.js';
import { orReport } from '../../loader/failures.js';
import { explain, instantiate, placesOf } from '../../loader/load.js';
import { machineFor } from '../../replay/load.js';
import { datedPath } from '../../storage/data-folder.js';
import { clearOut } from '../../storage/retention.js';
import type { Finding } from './finding.js';
import { shrink } from './shrink.js';

/** Describes a crash, and saves the shortest replay that it can find with the same one. */
export async function crashFinding(bundle: Bundle, replay: Replay, error: CartridgeError): Promise<Finding> {
  const sameCrash = async (attempt: Replay): Promise<CartridgeError | undefined> => {
    const crash = await playToCrash(bundle, attempt, error);
    return crash && signatureOf(crash) === signatureOf(error) ? crash : undefined;
  };
  const short = await shrink(
    { ...replay, ticks: error.replayLength },
    async (attempt) => (await sameCrash(attempt))?.replayLength,
  );
  const reproduced = await sameCrash(short);
  const crash = reproduced ?? error;
  const save = (): string => createNumberedFile(datedPath('replays', short.game, '-crash.csv'), formatReplay(short));
  const saved = reproduced && orReport(say, save);
  clearOut();
  const lines = [explain(crash)];
  if (/read.only|not extensible|Cannot delete/.test(crash.message)) {
    lines.push("  The ROM's constants are frozen. Keep what changes in ram.objects.");
  }
  if (!reproduced) lines.push('  It does not happen in every run, so the game depends on something outside the RAM.');
  if (saved) lines.push(`  This replay reproduces it: ${saved}`);
  return { kind: 'crash', tick: crash.tick, place: placesOf(crash.cause)[0], replay: saved, message: lines.join('\n') };
}

function signatureOf(crash: CartridgeError): string {
  return placesOf(crash.cause)[0] ?? crash.message.replace(/\d+/g, '');
}

async function playToCrash(bundle: Bundle, replay: Replay, like: CartridgeError): Promise<CartridgeError | undefined> {
  try {
    for (const { ram } = machineFor((await instantiate(bundle)).rom, replay, false); ; ram.tick()) {
      if (like.phase === 'draw') render.ram(ram);
      if (like.phase === undefined) ram.hash();
      if (ram.ticks >= replay.ticks || ram.ended) return undefined;
    }
  } catch (error) {
    if (error instanceof CartridgeError) return error;
    throw error;
  }
}
