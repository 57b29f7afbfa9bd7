// The engine's own part of a checkpoint: which run it is from, and what a world holds beside the game's state.
import { quote, UserError } from '../../common/errors.js';
import { isObject } from '../../common/objects.js';
import { NEWEST_FORMAT } from '../../inputs/replay.js';
import type { Volume } from '../audio/options.js';
import { demand, isCount, isListOf, isText, type StoredState, unpackFacts } from '../state/index.js';
import type { RngState } from './rng.js';
import { type AnyROM, describeVersions, playsVersion } from './rom.js';
import type { StoredSeats } from './seats.js';
import { isSettingValue, resolveSettings } from './settings.js';
import type { Game, Settings } from './types.js';

export interface CheckpointFacts {
  /** The ROM's name. */
  readonly game: string;
  readonly id: string | undefined;
  readonly version: number;
  /** The replay format whose rules the run follows. */
  readonly format: number;
  readonly seed: string;
  readonly settings: Settings;
  readonly ticks: number;
}

export interface CheckpointBody {
  readonly rng: RngState;
  readonly mathRandom: RngState;
  readonly seats: StoredSeats;
  readonly echo: Game['echo'];
  readonly music: { readonly sound: string; readonly since: number } | null;
  /** Null while the game has never set it. */
  readonly volume: Volume | null;
  readonly ended: boolean;
  /** The game's clock, in milliseconds. */
  readonly now: number;
  /** The fields that the ROM's save data had. */
  readonly saveFields: readonly string[];
  readonly state: StoredState;
}

/** Reads what a checkpoint says of its run, without opening the state. */
export function factsOfCheckpoint(checkpoint: Uint8Array): CheckpointFacts {
  const { game, id, version, format, seed, settings, ticks } = Object(unpackFacts(checkpoint));
  demand(isText(game) && isText(id ?? '') && isText(seed) && isCount(version) && isCount(ticks), 'head');
  demand(isCount(format) && format > 0 && isObject(settings) && Object.values(settings).every(isSettingValue), 'head');
  if (format > NEWEST_FORMAT) throw new UserError('the checkpoint is from a newer rcade. Update the game to open it.');
  return { game, id: id ?? undefined, version, format, seed, settings: { ...settings }, ticks };
}

export function belongsTo({ game, id }: Pick<CheckpointFacts, 'game' | 'id'>, rom: AnyROM): boolean {
  return id !== undefined && rom.id !== undefined ? id === rom.id : game === rom.name;
}

interface Start {
  readonly seed?: string | number;
  readonly settings?: Partial<Settings>;
  readonly version?: number;
  readonly format?: number;
}

/** How a run starts from a checkpoint. Whatever is `given` must agree with that. */
export function startOfCheckpoint(checkpoint: Uint8Array, rom: AnyROM, given: Start): Required<Start> {
  const facts = factsOfCheckpoint(checkpoint);
  const { game, seed, format } = facts;
  if (!belongsTo(facts, rom)) {
    const other = game === rom.name ? 'another game of that name' : quote(game);
    throw new UserError(`the checkpoint is from ${other}, so ${rom.name} cannot open it.`);
  }
  const mayMigrate = rom.migrate !== undefined && facts.version < rom.version && given.version !== facts.version;
  const version = mayMigrate ? rom.version : facts.version;
  if (!playsVersion(rom, version)) {
    const advice =
      version > rom.version ? 'Update the game to open it' : 'The game needs a migrate function to open it';
    throw new UserError(
      `the checkpoint is from version ${version}, but ${rom.name} ${describeVersions(rom)}. ${advice}.`,
    );
  }
  // No code can read a setting that the game no longer has.
  const known = Object.entries(facts.settings).filter(([name]) => Object.hasOwn(rom.settings, name));
  const settings = resolveSettings(rom, Object.fromEntries(known));
  const pairs = [
    ['seed', seed, given.seed === undefined ? undefined : String(given.seed)],
    ['version', version, given.version],
    ['format', format, given.format],
    ...Object.entries(given.settings ?? {}).map(([name, value]) => [`setting ${name}`, settings[name], value]),
  ];
  for (const [what, ours, theirs = ours] of pairs) {
    if (ours !== theirs)
      throw new UserError(`the checkpoint opens with the ${what} ${quote(ours)}, not ${quote(theirs)}.`);
  }
  return { seed, settings, version, format };
}

export function checkBody(body: unknown): CheckpointBody {
  const { rng, mathRandom, echo, music, ended, now, saveFields } = Object(body) as CheckpointBody;
  demand([rng, mathRandom].every(isRngState), 'random numbers');
  demand(isText(echo) || isListOf(echo, isText), 'echo');
  demand(music === null || (isText(music?.sound) && isCount(music.since)), 'music');
  demand(typeof ended === 'boolean' && Number.isFinite(now) && isListOf(saveFields, isText), 'body');
  return body as CheckpointBody;
}

function isRngState(state: RngState): boolean {
  const isFraction = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value < 1;
  return isObject(state) && isCount(state.c, 0x7fffffff) && [state.s0, state.s1, state.s2].every(isFraction);
}
