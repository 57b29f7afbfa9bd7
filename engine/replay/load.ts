import { locate, UserError } from '../../common/errors.js';
import { factOf, type InputDocument } from '../../inputs/csv/document.js';
import type { Replay, RunFacts, SettingValue } from '../../inputs/replay.js';
import { checkRow, type Row } from '../../inputs/row.js';
import { isCommand, isDate, rowsOfText, tickOfTime } from '../../inputs/timestamps.js';
import { Machine } from '../core/machine.js';
import type { AnyRAM, RamOptions } from '../core/ram.js';
import { type AnyROM, describeVersions, playsVersion } from '../core/rom.js';
import { resolveSaveData } from '../core/save-data.js';
import { parseSetting, resolveSettings } from '../core/settings.js';

/** What a file says about its run. Whatever it leaves out is undefined. */
export function factsOf(document: InputDocument, rom: AnyROM): Partial<RunFacts> & Pick<RunFacts, 'settings'> {
  const settings: Record<string, SettingValue> = {};
  for (const entry of document.entries) {
    if (entry.kind !== 'fact' || entry.fact !== 'set') continue;
    locate(`${document.name}:${entry.line}`, () => {
      const [name, value] = parseSetting(rom, entry.value);
      if (Object.hasOwn(settings, name) && settings[name] !== value)
        throw new UserError(`${name} is set twice. Remove one row.`);
      settings[name] = value;
    });
  }
  const version = factOf(document, 'version');
  const [game, seed] = [factOf(document, 'game')?.value, factOf(document, 'seed')?.value];
  const save = factOf(document, 'save');
  const saveData = save && JSON.parse(save.value);
  if (save) locate(`${document.name}:${save.line}`, () => resolveSaveData(rom.saveData, saveData));
  return { game, version: version && Number(version.value), seed, settings, saveData };
}

/** The run that a file describes, checked against the cartridge that will play it. */
export function replayOf(document: InputDocument, rom: AnyROM): Replay {
  const rows: Row[] = [];
  const hashes = new Map<number, string>();
  const tickOf = stampResolver(document, rom);
  let end: number | undefined;
  let last = -1;
  let line = 0;
  try {
    for (const entry of document.entries) {
      line = entry.line;
      if (entry.kind === 'fact' || entry.kind === 'problem') continue;
      const tick = entry.kind === 'stamped' ? tickOf(entry.timestamp) : entry.tick;
      last = Math.max(last, tick);
      if (entry.kind === 'row') {
        rows.push(checkRow(entry, rom));
      } else if (entry.kind === 'stamped') {
        if (!isCommand(entry.text))
          for (const row of rowsOfText(entry.text, tick, rom.bindings)) rows.push(checkRow(row, rom));
      } else if (entry.kind === 'hash') {
        if ((hashes.get(tick) ?? entry.value) !== entry.value)
          throw new UserError(`tick ${tick} has two different hashes. Remove one.`);
        hashes.set(tick, entry.value);
      } else if (entry.kind === 'end') {
        if ((end ?? tick) !== tick)
          throw new UserError(`the run already ends on tick ${end}. Remove one of the end rows.`);
        end = tick;
      }
    }
  } catch (error) {
    locate(`${document.name}:${line}`, () => {
      throw error;
    });
  }
  const { game = rom.name, version = rom.version, seed = '0', settings, saveData } = factsOf(document, rom);
  return { game, version, seed, settings, ...(saveData && { saveData }), rows, hashes, ticks: end ?? last + 1 };
}

/** When a file of dates is replayed, the run begins at its first row. */
function stampResolver({ entries }: InputDocument, rom: AnyROM): (timestamp: number) => number {
  let first: number | undefined;
  for (const entry of entries) {
    if (entry.kind === 'stamped' && isDate(entry.timestamp)) first = Math.min(first ?? Infinity, entry.timestamp);
  }
  return (timestamp) => {
    const stretch = { time: isDate(timestamp) ? first! : 0, tick: 0, rate: rom.framerate };
    return tickOfTime(timestamp, rom.inputDelay, stretch)!;
  };
}

/** How a run starts. Whatever is left out takes the cartridge's default. */
export type RunStart = Pick<RunFacts, 'seed' | 'settings' | 'saveData'> & {
  readonly version?: number;
  /** The same run under older code, after a reload. */
  readonly predecessor?: AnyRAM;
};

/**
 * A machine on tick 0 whose table holds the replay's rows. If the cartridge cannot play the replay's version, it plays
 * its own, and `versionMismatch` reports that.
 */
export function machineFor(
  rom: AnyROM,
  { rows, ...start }: RunStart & Pick<Replay, 'rows'>,
  history?: RamOptions['history'],
): Machine {
  const { seed, settings, saveData, predecessor } = start;
  const machine = Machine.start(
    rom,
    { seed, settings, saveData, version: versionToPlay(start, rom), history },
    predecessor,
  );
  machine.ram.inputs.insert(rows);
  return machine;
}

function versionToPlay({ version }: RunStart, rom: AnyROM): number {
  return version !== undefined && playsVersion(rom, version) ? version : rom.version;
}

/** How this RAM's run started, as its replay records it. */
export function factsOfRam(ram: AnyRAM): RunFacts {
  const { rom, version, seed, settings } = ram;
  const { saveData } = new Machine(ram).world.initial;
  const isDefault = saveData === resolveSaveData(rom.saveData);
  return { game: rom.name, version, seed, settings, ...(!isDefault && { saveData: JSON.parse(saveData) }) };
}

/** Whether two runs of one cartridge have the same tick 0. */
export function startAlike(rom: AnyROM, first: RunStart, second: RunStart): boolean {
  const describe = (start: RunStart): string =>
    JSON.stringify([
      start.seed,
      versionToPlay(start, rom),
      resolveSettings(rom, start.settings),
      resolveSaveData(rom.saveData, start.saveData),
    ]);
  return describe(first) === describe(second);
}

/** How a run starts under a reloaded cartridge. Whatever was the old cartridge's default follows the new default. */
export function factsForNewCode(ram: AnyRAM, rom: AnyROM): RunStart {
  const { seed, settings, version, saveData } = factsOfRam(ram);
  const chosen = Object.entries(settings).filter(
    ([name, value]) => value !== ram.rom.settings[name] && name in rom.settings,
  );
  return {
    predecessor: ram,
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
