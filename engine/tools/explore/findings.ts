import type { Replay } from '../../../inputs/replay.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import type { Subject } from './hints.js';
import { Reproducer, withHashes } from './reproducer.js';
import type { Discovery } from './search.js';
import { type Allowance, cutAt, shrink } from './shrink.js';
import { causeOf, type Sighting } from './sighting.js';

/** One thing that `explore` found, or a goal that it did not find. */
export interface ExploreFinding {
  readonly kind: 'crash' | 'broken' | 'goal' | 'unreached';
  /** The name of a goal or a rule, the place of a crash such as `game.ts:9`, or `objects.x is NaN`. */
  readonly name: string;
  /** The value of `ram.ticks` at which the replay shows it. It is null for a goal that was not reached. */
  readonly tick: number | null;
  /** The path of that replay. */
  readonly replay: string | null;
  /** How many ticks had been searched when it was first seen. */
  readonly searched: number | null;
  readonly message: string;
}

const KINDS_BY_URGENCY: readonly ExploreFinding['kind'][] = ['crash', 'broken', 'unreached', 'goal'];

export function byUrgency(a: Pick<ExploreFinding, 'kind'>, b: Pick<ExploreFinding, 'kind'>): number {
  return KINDS_BY_URGENCY.indexOf(a.kind) - KINDS_BY_URGENCY.indexOf(b.kind);
}

/** What to type to see a finding. The note in its replay takes the studio to its tick. */
export function studioCommand(replay: string): string {
  const quoted = process.platform === 'win32' ? `"${replay}"` : `'${replay.replaceAll("'", "'\\''")}'`;
  return `rcade studio ${/^[\w./-]+$/.test(replay) ? replay : quoted}`;
}

/** A finding whose replay has not been saved yet. */
export interface Evidence extends Omit<ExploreFinding, 'replay'> {
  readonly run?: Replay;
  readonly picture?: Bitmap;
}

export interface Examination {
  /** Gives the game with no trace of earlier runs in its module, where that is possible. */
  readonly freshSubject: () => Promise<Subject>;
  readonly start: Replay;
  /** Makes the allowance for shrinking one replay. */
  readonly allowance: () => Allowance;
}

/** Confirms and shrinks each discovery, and leaves out those that turn out to have the same cause as another. */
export async function examine(discoveries: readonly Discovery[], examination: Examination): Promise<Evidence[]> {
  const { freshSubject, start, allowance } = examination;
  const evidence = new Map<string, Evidence>();
  for (const discovery of discoveries) {
    const whole: Replay = { ...start, rows: discovery.rows, ticks: discovery.length, hashes: new Map() };
    const confirmed = await confirm(whole, discovery, freshSubject, allowance());
    if (!confirmed) {
      evidence.set('determinism', unrepeatable(discovery, whole));
    } else if (!evidence.has(causeOf(confirmed.sighting))) {
      const { run, sighting } = confirmed;
      const { kind, name, tick, message } = sighting;
      const subject = await freshSubject();
      // Many games show a goal with a transition, so its picture is taken half a second later.
      const delay = kind === 'goal' ? Math.round(subject.rom.framerate / 2) : 0;
      const picture = new Reproducer(subject, run).pictureAt(run, tick + delay);
      evidence.set(causeOf(sighting), { kind, name, tick, searched: discovery.searched, message, run, picture });
    }
  }
  return [...evidence.values()];
}

/** Returns a short replay, with hashes, whose straight run shows the target. Returns undefined if this one's does not. */
export async function confirm(
  whole: Replay,
  target: Sighting,
  freshSubject: Examination['freshSubject'],
  allowance: Allowance,
): Promise<{ readonly run: Replay; readonly sighting: Sighting } | undefined> {
  const reproducer = new Reproducer(await freshSubject(), whole);
  const first = reproducer.firstSighting(whole, target);
  if (!first) return undefined;
  const reproduce = (attempt: Replay): number | undefined => reproducer.anySighting(attempt, first)?.length;
  const short = shrink(cutAt(whole, first.length), reproduce, allowance);
  // The attempts shared one module. If the game keeps state there, the short replay may depend on what they left.
  const last = new Reproducer(await freshSubject(), whole).firstSighting(short, first);
  const sighting = last ?? first;
  const run = cutAt(last ? short : whole, sighting.length);
  return { sighting, run: withHashes((await freshSubject()).rom, run, sighting.tick) };
}

function unrepeatable({ message, tick, searched }: Discovery, run: Replay): Evidence {
  const advice = 'The game depends on something outside the RAM, which "rcade check" can find.';
  const text = `the search saw this, but its replay does not show it. ${advice}\n  ${message}`;
  return { kind: 'broken', name: 'determinism', tick, searched, message: text, run };
}

export function unreached(name: string, searched: number): Evidence {
  const effort = `${searched.toLocaleString('en')} ticks of search`;
  const message = `the goal "${name}" was not found in ${effort}. A longer search or a finer cell hint may find it.`;
  return { kind: 'unreached', name, tick: null, searched: null, message };
}
