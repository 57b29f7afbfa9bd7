// What `rcade host` and `rcade join` share.
import { type Command, InvalidArgumentError } from 'commander';
import { say } from '../common/node/say.js';
import type { AnyROM } from '../engine/core/rom.js';
import type { OnlineOutcome, PeerOptions } from '../engine/hosts/node/online/play.js';
import { checkRecordPath } from '../engine/hosts/node/run.js';
import { LIMITS } from '../engine/net/protocol.js';
import { keysOf, type PlayFlags, settingsOf, tickNumber, withPlayFlags, withSetFlag } from './options.js';
import { printOutcome } from './output.js';

/** A delay is in ticks or in seconds, and only the cartridge knows how long a tick is. */
type Delay = (framerate: number) => number;

export interface OnlineFlags extends PlayFlags {
  readonly name?: string;
  readonly delay?: Delay;
  readonly ticks?: number;
  readonly inputs?: string;
  readonly set?: readonly string[];
}

function parseDelay(text: string): Delay {
  const [, digits, unit] = /^(\d*\.?\d+)(ms|s)?$/.exec(text) ?? [];
  const inTicks = !unit && !digits?.includes('.');
  const amount = Number(digits) / (unit === 'ms' ? 1000 : 1);
  if (!(amount <= (inTicks ? 60 : 1)))
    throw new InvalidArgumentError('It is up to 60 ticks, such as 2, or up to a second, such as 50ms or 0.05.');
  return (framerate) => Math.min(1, inTicks ? amount / framerate : amount);
}

function parseName(text: string): string {
  if (text.length <= LIMITS.name) return text;
  throw new InvalidArgumentError(`It may have ${LIMITS.name} characters at most.`);
}

export function withOnlineFlags(command: Command): Command {
  return withPlayFlags(withSetFlag(command))
    .option('--name <name>', 'what the others see you as', parseName)
    .option('--delay <delay>', 'the input delay, as 2 (ticks) or 50ms (default: it follows the ping)', parseDelay)
    .option('--ticks <n>', 'stop once this tick is confirmed', tickNumber)
    .option('--inputs <csv>', "play a file's rows in your own seat");
}

export function peerOptions(rom: AnyROM, flags: OnlineFlags): Omit<PeerOptions, 'invitation'> {
  checkRecordPath(flags, flags.inputs);
  return {
    ...flags,
    settings: settingsOf(rom, flags.set),
    keys: keysOf(rom, flags),
    delay: flags.delay?.(rom.framerate),
  };
}

export function printMatch(outcome: OnlineOutcome, flags: OnlineFlags): void {
  const { ending, seat } = outcome;
  if (ending.reason) say(`The match is over: ${ending.reason}`);
  printOutcome(outcome, flags, { ok: ending.ok, seat });
}
