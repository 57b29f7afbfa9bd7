import { NEWEST_FORMAT, type Replay, type RunFacts } from '../../inputs/replay.js';
import { resolveSaveData } from '../../inputs/save-data.js';
import { Machine } from '../core/machine.js';
import type { AnyRAM, RamOptions } from '../core/ram.js';
import { type AnyROM, describeVersions, playsVersion } from '../core/rom.js';
import { resolveSettings } from '../core/settings.js';
import { FIRST_WHOLE_PROGRAM_FORMAT } from '../core/world.js';
import { editionOf } from '../state/index.js';
import { originOf } from './origin.js';

/** How a run starts. Whatever is left out takes the cartridge's default. */
export type RunStart = Pick<RunFacts, 'seed' | 'settings' | 'saveData' | 'start'> & {
  readonly format?: number;
  readonly version?: number;
  /** The same run under older code, after a reload. */
  readonly predecessor?: AnyRAM;
};

/**
 * A machine on its first tick whose table holds the replay's rows. If the cartridge cannot play the replay's version, it plays
 * its own, and `versionMismatch` reports that.
 */
export function machineFor(
  rom: AnyROM,
  { rows, ...start }: RunStart & Pick<Replay, 'rows'>,
  history?: RamOptions['history'],
): Machine {
  const { format, seed, settings, saveData, predecessor } = start;
  const options = start.start ? { checkpoint: start.start.bytes } : { format, seed, settings, saveData };
  // With no version, a checkpoint keeps its own, or is migrated.
  const version = start.start ? start.version : versionToPlay(start, rom);
  const machine = Machine.start(romForFormat(rom, format), { ...options, version, history }, predecessor);
  machine.ram.inputs.insert(rows);
  return machine;
}

/** The cartridge as a replay of this format knew it. */
export function romForFormat(rom: AnyROM, format = NEWEST_FORMAT): AnyROM {
  return editionOf(rom, format < FIRST_WHOLE_PROGRAM_FORMAT);
}

function versionToPlay({ version }: RunStart, rom: AnyROM): number {
  return version !== undefined && playsVersion(rom, version) ? version : rom.version;
}

/** How this RAM's run started, as its replay records it. */
export function factsOfRam(ram: AnyRAM): RunFacts {
  const { rom, version, seed, settings } = ram;
  const { world, timeline } = new Machine(ram);
  const { format, saveData, checkpoint } = world.initial;
  const start = checkpoint && { tick: timeline.firstTick, bytes: checkpoint };
  const isDefault = saveData === resolveSaveData(rom.saveData);
  const origin = originOf(rom);
  const optional = {
    ...(origin && { origin }),
    ...(start ? { start } : !isDefault && { saveData: JSON.parse(saveData) }),
  };
  return { format, game: rom.name, version, seed, settings, ...optional };
}

/** Whether two runs of one cartridge start from the same state. */
export function startAlike(rom: AnyROM, first: RunStart, second: RunStart): boolean {
  const describe = (start: RunStart): string =>
    JSON.stringify([
      start.format ?? NEWEST_FORMAT,
      start.seed,
      versionToPlay(start, rom),
      resolveSettings(rom, start.settings),
      resolveSaveData(rom.saveData, start.saveData),
    ]);
  const [ours, theirs] = [first.start?.bytes ?? [], second.start?.bytes ?? []];
  const hasSameCheckpoint = ours.length === theirs.length && ours.every((byte, at) => byte === theirs[at]);
  return hasSameCheckpoint && describe(first) === describe(second);
}

/** How a run starts under a reloaded cartridge. Whatever was the old cartridge's default follows the new default. */
export function factsForNewCode(ram: AnyRAM, rom: AnyROM): RunStart {
  const { format, seed, settings, version, saveData, start } = factsOfRam(ram);
  const chosen = Object.entries(settings).filter(
    ([name, value]) => value !== ram.rom.settings[name] && name in rom.settings,
  );
  return {
    predecessor: ram,
    start,
    format,
    seed,
    saveData,
    settings: Object.fromEntries(chosen),
    version: version === ram.rom.version ? undefined : version,
  };
}

/** Returns a message if a replay was made under rules that the cartridge cannot play. */
export function versionMismatch({ version }: RunFacts, rom: AnyROM): string | undefined {
  if (playsVersion(rom, version)) return undefined;
  return `version mismatch: it was recorded with version ${version} of ${rom.name}, and the cartridge ${describeVersions(rom)}.`;
}
