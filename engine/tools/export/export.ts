import { extname } from 'node:path';
import { UserError } from '../../../common/errors.js';
import { alreadyExists, Draft, statOf } from '../../../common/node/disk.js';
import { firstTickOf, type Replay } from '../../../inputs/replay.js';
import { Jukebox } from '../../audio/jukebox.js';
import { SAMPLE_RATE } from '../../audio/synth.js';
import { wavHeader, wavSamples } from '../../audio/wav.js';
import { render } from '../../core/draw.js';
import type { Machine } from '../../core/machine.js';
import type { AnyROM } from '../../core/rom.js';
import { HashedRun } from '../../replay/hashed-run.js';
import { machineFor } from '../../replay/start.js';
import { runTo } from '../run-to.js';
import { GifWriter } from './gif.js';
import { encodePng } from './png.js';
import { frameAsText } from './text.js';

/** The most pixels that the width or the height of a picture may have. */
const MAX_PICTURE_SIDE = 8192;

export interface ExportOptions {
  readonly out: string;
  readonly scale: number;
  /** The first and the last tick to show. Default: the whole replay for a GIF or a WAV, and its last frame otherwise. */
  readonly from?: number;
  readonly to?: number;
  readonly force?: boolean;
}

/** Writes one file format. */
interface Exporter {
  /** The replay starts once this has resolved. */
  readonly ready?: Promise<unknown>;
  /** Called on each tick of the range. */
  frame?(): void;
  /** Called after the last tick. */
  finish(): void;
}

type Write = Draft['write'];

const FORMATS: Readonly<Record<string, (machine: Machine, options: ExportOptions, write: Write) => Exporter>> = {
  '.gif': ({ ram }, { scale }, write) => {
    const gif = new GifWriter(ram.rom.palette, scale, write);
    return {
      frame: () => gif.add(render.ram(ram), ram.ticks / ram.rom.framerate),
      finish: () => gif.finish((ram.ticks + 1) / ram.rom.framerate),
    };
  },
  '.png': ({ ram }, { scale }, write) => ({ finish: () => write(encodePng(render.ram(ram), ram.rom.palette, scale)) }),
  '.wav': (machine, { from = machine.timeline.firstTick }, write) => {
    const { ram } = machine;
    const jukebox = new Jukebox(machine, () => ram.ticks <= from);
    const samplesUntil = (ticks: number): number =>
      Math.round((Math.max(0, ticks - from) * SAMPLE_RATE) / ram.rom.framerate);
    write(wavHeader(0, SAMPLE_RATE, 2));
    return {
      ready: jukebox.ready,
      frame() {
        if (ram.ticks > from) jukebox.followMusic(true);
        write(wavSamples(jukebox.render(samplesUntil(ram.ticks) - samplesUntil(ram.ticks - 1))));
      },
      finish: () => write(wavHeader(samplesUntil(ram.ticks), SAMPLE_RATE, 2), 0),
    };
  },
  '.txt': ({ ram }, { scale, from }, write) =>
    from === undefined
      ? { finish: () => write(frameAsText(ram, scale)) }
      : { frame: () => write(`tick ${ram.ticks}\n${frameAsText(ram, scale)}`), finish: () => {} },
};

/** Runs a replay and writes its pictures or its sound to a file. The file appears only when it is complete. */
export async function exportReplay(rom: AnyROM, replay: Replay, options: ExportOptions): Promise<HashedRun> {
  const first = firstTickOf(replay);
  const { out, scale, from = first, to = replay.ticks, force } = options;
  if (Math.min(from, to) < first) {
    throw new UserError(`the run starts from a checkpoint on tick ${first}, so it has no tick ${Math.min(from, to)}.`);
  }
  const format = FORMATS[extname(out).toLowerCase()];
  if (!format) throw new UserError(`${out}: the name must end in one of ${Object.keys(FORMATS).sort().join(', ')}.`);
  if (scale * Math.max(rom.screen.width, rom.screen.height) > MAX_PICTURE_SIDE) {
    throw new UserError(`at --scale ${scale} the picture would be over ${MAX_PICTURE_SIDE} pixels on a side.`);
  }
  if (!force && statOf(out)) throw alreadyExists(out);
  const run = new HashedRun(machineFor(rom, replay, false), replay);
  const { ram, machine } = run;
  const draft = new Draft(out);
  const discard = (): void => draft.discard();
  process.once('exit', discard);
  try {
    const exporter = format(machine, options, draft.write.bind(draft));
    await exporter.ready;
    await runTo(machine, to, out, () => {
      if (ram.ticks >= from) exporter.frame?.();
    });
    if (ram.ticks < from) throw new UserError(`the run stops on tick ${ram.ticks}, which is before --from ${from}.`);
    exporter.finish();
    draft.replace();
    return run;
  } finally {
    process.off('exit', discard);
    discard();
  }
}
