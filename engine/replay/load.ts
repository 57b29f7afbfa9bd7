import { locate, UserError } from '../../common/errors.js';
import { checkpointsIn } from '../../inputs/csv/checkpoint-rows.js';
import { factOf, type InputDocument } from '../../inputs/csv/document.js';
import { NEWEST_FORMAT, type Note, type Replay, type RunFacts, type SettingValue } from '../../inputs/replay.js';
import { checkRow, type Row } from '../../inputs/row.js';
import { resolveSaveData } from '../../inputs/save-data.js';
import { isCommand, isDate, rowsOfText, tickOfTime } from '../../inputs/timestamps.js';
import type { AnyROM } from '../core/rom.js';
import { parseSetting } from '../core/settings.js';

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
  const [format, version] = [factOf(document, 'format'), factOf(document, 'version')].map(
    (it) => it && Number(it.value),
  );
  const [game, seed] = [factOf(document, 'game')?.value, factOf(document, 'seed')?.value];
  const save = factOf(document, 'save');
  const saveData = save && JSON.parse(save.value);
  if (save) locate(`${document.name}:${save.line}`, () => resolveSaveData(rom.saveData, saveData));
  return { format, game, version, seed, settings, saveData };
}

/** The run that a file describes, checked against the cartridge that will play it. */
export function replayOf(document: InputDocument, rom: AnyROM): Replay {
  const rows: Row[] = [];
  const hashes = new Map<number, string>();
  const notes: Note[] = [];
  const tickOf = stampResolver(document, rom);
  const checkpoints = checkpointsIn(document.name, document.entries);
  const first = checkpoints.start?.tick ?? 0;
  let end: number | undefined;
  let last = first - 1;
  let line = 0;
  try {
    for (const entry of document.entries) {
      line = entry.line;
      if (entry.kind === 'fact' || entry.kind === 'problem' || entry.kind === 'checkpoint') continue;
      if (entry.kind === 'note') {
        notes.push({ tick: entry.tick, text: entry.value });
        continue;
      }
      const tick = entry.kind === 'stamped' ? tickOf(entry.timestamp) : entry.tick;
      if (tick < first)
        throw new UserError(`this row is on tick ${tick}, and the run starts from a checkpoint on tick ${first}.`);
      last = Math.max(last, tick);
      if (entry.kind === 'row') {
        rows.push(checkRow(entry, rom));
        // It may be too long once the defaults are filled in.
        if (entry.event === 'save') resolveSaveData(rom.saveData, JSON.parse(entry.value));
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
  const facts = factsOf(document, rom);
  const { format = NEWEST_FORMAT, game = rom.name, version = rom.version, seed = '0', settings, saveData } = facts;
  const optional = { ...(saveData && { saveData }), ...(notes.length > 0 && { notes }) };
  return { format, game, version, seed, settings, ...optional, ...checkpoints, rows, hashes, ticks: end ?? last + 1 };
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
