import { type Command, InvalidArgumentError, Option } from 'commander';
import { locate } from '../common/errors.js';
import type { AnyROM } from '../engine/core/rom.js';
import { parseSetting } from '../engine/core/settings.js';
import type { Settings } from '../engine/core/types.js';
import { DISPLAYS, type DisplayName } from '../engine/hosts/node/displays.js';
import { type Binding, parseBinding } from '../inputs/keys.js';
import { MAX_TICK } from '../inputs/row.js';

/** The help for a command's `game` argument. */
export const GAME_HELP = 'a bundled name, a .ts or .js file, or a folder that holds one as index';

export function wholeNumber(low: number, high: number): (text: string) => number {
  return (text) => {
    const number = text.trim() === '' ? Number.NaN : Number(text);
    if (Number.isInteger(number) && number >= low && number <= high) return number;
    throw new InvalidArgumentError(`It must be a whole number from ${low} to ${high}.`);
  };
}

export const tickNumber = wholeNumber(0, MAX_TICK);

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function keysOf(rom: AnyROM, { key = [] }: PlayFlags): Binding[] {
  return key.map((text) => locate('--key', () => parseBinding(text, rom)));
}

export function withSetFlag(command: Command): Command {
  return command.option('--set <name=value>', "change one of the game's settings; may be repeated", collect);
}

export function settingsOf(rom: AnyROM, assignments: readonly string[] = []): Settings {
  return Object.fromEntries(assignments.map((text) => locate('--set', () => parseSetting(rom, text))));
}

export interface OutputFlags {
  readonly json?: boolean;
  readonly state?: boolean;
}

export function withJson(command: Command): Command {
  return command.option('--json', 'print JSON Lines on standard output, and nothing else');
}

export function withOutputFlags(command: Command): Command {
  return withJson(command).option('--state', 'print ram.objects as well');
}

export interface ReplayFlags {
  readonly game?: string;
  readonly seed?: string;
  readonly ticks?: number;
}

export function withReplayFlags(command: Command): Command {
  return command
    .option('--game <game>', "the cartridge to use, in place of the file's game row")
    .option('--seed <seed>', "the seed to use, in place of the file's")
    .option('--ticks <n>', 'how many ticks to run', tickNumber);
}

export interface PlayFlags extends OutputFlags {
  readonly display?: DisplayName;
  readonly record?: string;
  readonly force?: boolean;
  readonly stats?: boolean;
  readonly keepFuture?: boolean;
  readonly watch?: boolean;
  readonly key?: readonly string[];
  readonly port?: number;
  readonly mute?: boolean;
}

export function withPlayFlags(command: Command): Command {
  command
    .addOption(new Option('--display <display>', 'where to play (default: the first that works)').choices(DISPLAYS))
    .option('--record <csv>', 'where to record (default: your data folder)')
    .option('--force', 'overwrite the --record file if it exists')
    .option('--key <key=action>', 'bind a key, or with 2:key=action for player 2; may be repeated', collect)
    .option('--mute', 'play no sound')
    .option('--stats', 'show timings, rollbacks and skipped frames');
  return withOutputFlags(withPortFlag(command));
}

export function withKeepFutureFlag(command: Command): Command {
  return command.option('--keep-future', 'after a rewind, put presses into the recorded future instead of cutting it');
}

export function withPortFlag(command: Command): Command {
  return command.option('--port <n>', 'the port to serve on (default: 0, which is any)', wholeNumber(0, 65_535));
}

export function withBindFlag(command: Command): Command {
  return command.option(
    '--bind <address>',
    'the address to listen on; 0.0.0.0 lets other machines in (default: loopback)',
  );
}
