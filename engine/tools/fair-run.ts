// A replay from a stranger may say anything. This lists what an honest one holds, and refuses all else, so a kind of row
// that is added to the format later is refused until it is added here.
import { isDeepStrictEqual } from 'node:util';
import { locate, quote, refuseUnknownKeys, UserError } from '../../common/errors.js';
import { defaultSeed } from '../../common/system/random.js';
import type { InputDocument } from '../../inputs/csv/document.js';
import type { Entry } from '../../inputs/csv/entry.js';
import { NEWEST_FORMAT, type Replay } from '../../inputs/replay.js';
import { checkTick } from '../../inputs/row.js';
import { checkSaveRow, resolveSaveData, type SaveData } from '../../inputs/save-data.js';
import type { AnyROM } from '../core/rom.js';
import { resolveSettings } from '../core/settings.js';
import type { SaveDataOf, Settings, SettingsOf } from '../core/types.js';
import { replayOf } from '../replay/load.js';

/** What a fair run is. */
export interface Expectations<T extends Settings = Settings, D = SaveData> {
  /** Default: today's for a daily game, and any seed for another. */
  readonly seed?: string | number;
  /** Default: the ROM's. */
  readonly settings?: Partial<SettingsOf<T>>;
  /** Default: the ROM's. `'any'` is for a game whose save data cannot change a score, such as one that only keeps its best. */
  readonly saveData?: Partial<SaveDataOf<D>> | 'any';
  /** Default: one hour's. */
  readonly maxTicks?: number;
}

/** An `Expectations` with its defaults filled in. What is undefined may be anything. */
interface Rules {
  readonly rom: AnyROM;
  readonly seed: string | undefined;
  readonly settings: Settings;
  readonly saveData: SaveData | undefined;
  readonly maxTicks: number;
}

const FACTS = ['format', 'game', 'origin', 'version', 'seed', 'set', 'save'];
const MARKS = ['hash', 'end'];
const INPUTS = ['press', 'release', 'tap', 'text', 'point', 'stick'];
/** Only a game that can be played online sees players come and go. */
const SEAT_CHANGES = ['join', 'leave'];

/** The run that a file describes. It throws a UserError, without running a tick, unless that run is fair. */
export function fairReplayOf(document: InputDocument, rom: AnyROM, expect: object): Replay {
  const rules = locate('expect', () => rulesOf(rom, expect));
  // This comes first, so that the value of a row that is not fair is never even read.
  checkEntries(document, (entry) => unfairnessOf(entry, rules));
  const replay = replayOf(document, rom);
  locate(document.name, () => checkFacts(replay, rules));
  const late = `this row comes after the end, which is on tick ${replay.ticks}.`;
  checkEntries(document, (entry) => ('tick' in entry && entry.tick > replay.ticks ? late : undefined));
  return replay;
}

function checkEntries({ name, entries }: InputDocument, problemWith: (entry: Entry) => string | undefined): void {
  for (const entry of entries) {
    locate(`${name}:${entry.line}`, () => {
      const problem = problemWith(entry);
      if (problem) throw new UserError(problem);
    });
  }
}

function rulesOf(rom: AnyROM, expect: Expectations): Rules {
  refuseUnknownKeys('it', 'field', expect, ['seed', 'settings', 'saveData', 'maxTicks']);
  const { seed = rom.seed && defaultSeed(rom), settings = {}, saveData } = expect;
  const { maxTicks = Math.ceil(3600 * rom.framerate) } = expect;
  return {
    rom,
    seed: seed === undefined ? undefined : String(seed),
    settings: resolveSettings(rom, settings),
    saveData: saveData === 'any' ? undefined : withDefaults(rom, saveData),
    maxTicks: locate('maxTicks', () => checkTick(maxTicks)),
  };
}

function checkFacts(replay: Replay, rules: Rules): void {
  const { rom, seed = replay.seed, maxTicks } = rules;
  demand('its game', replay.game, rom.name);
  // An older format or version has other rules.
  demand('its format', replay.format, NEWEST_FORMAT);
  demand('its version', replay.version, rom.version);
  demand('its seed', replay.seed, seed);
  for (const [name, value] of Object.entries(resolveSettings(rom, replay.settings)))
    demand(`the setting ${name}`, value, rules.settings[name]);
  if (!isFairSaveData(replay.saveData, rules)) throw new UserError('it does not start with the expected save data.');
  if (replay.ticks > maxTicks) throw new UserError(`it has ${replay.ticks} ticks, and the limit is ${maxTicks}.`);
}

function demand(what: string, found: unknown, expected: unknown): void {
  if (found !== expected) throw new UserError(`${what} is ${quote(found)}, but ${quote(expected)} is expected.`);
}

function unfairnessOf(entry: Entry, rules: Rules): string | undefined {
  if (entry.kind === 'stamped') return 'a fair run has ticks, not timestamps. Send the recording of that run.';
  const event = entry.kind === 'row' ? entry.event : entry.kind === 'fact' ? entry.fact : entry.kind;
  return isFair(entry, rules) ? undefined : `a fair run cannot have this ${event} row.`;
}

function isFair(entry: Entry, rules: Rules): boolean {
  if (entry.kind === 'fact') return FACTS.includes(entry.fact);
  if (entry.kind !== 'row') return MARKS.includes(entry.kind);
  if (entry.event !== 'save')
    return INPUTS.includes(entry.event) || (rules.rom.players > 1 && SEAT_CHANGES.includes(entry.event));
  // Later on, even the expected save data could undo what the run has spent.
  return (
    rules.saveData === undefined || (entry.tick === 0 && isFairSaveData(JSON.parse(checkSaveRow(entry.value)), rules))
  );
}

function isFairSaveData(data: unknown, { rom, saveData }: Rules): boolean {
  return saveData === undefined || isDeepStrictEqual(withDefaults(rom, data), saveData);
}

function withDefaults(rom: AnyROM, data: unknown): SaveData {
  return JSON.parse(resolveSaveData(rom.saveData, data));
}
