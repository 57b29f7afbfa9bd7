// What `rcade host` and `rcade join` share.
import { type Command, InvalidArgumentError } from 'commander';
import { say } from '../common/node/say.js';
import type { AnyROM } from '../engine/core/rom.js';
import { rememberedName, rememberName } from '../engine/hosts/node/online/identity.js';
import type { OnlineOutcome, PeerOptions } from '../engine/hosts/node/online/play.js';
import { checkRecordPath } from '../engine/hosts/node/run.js';
import type { Lag } from '../engine/net/client/lag.js';
import { LIMITS } from '../engine/net/protocol.js';
import { keysOf, type PlayFlags, settingsOf, tickNumber, withPlayFlags, withSetFlag } from './options.js';
import { printOutcome } from './output.js';

/** Milliseconds. With much more, the relay would take the peer for disconnected. */
const MAX_LAG = 1000;

/** A delay is in ticks or in seconds, and only the cartridge knows how long a tick is. */
type Delay = (framerate: number) => number;

export interface OnlineFlags extends PlayFlags {
  readonly name?: string;
  readonly delay?: Delay;
  readonly lag?: Lag;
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

function parseLag(text: string): Lag {
  const [, delay, jitter = Number(delay) / 5] = /^(\d+)(?:ms)?(?::(\d+)(?:ms)?)?$/.exec(text) ?? [];
  if (Number(delay) <= MAX_LAG && Number(jitter) <= Number(delay))
    return { delay: Number(delay) / 1000, jitter: Number(jitter) / 1000 };
  throw new InvalidArgumentError(
    `It is up to ${MAX_LAG} milliseconds, such as 150. A jitter of at most as many may follow, as in 150:40.`,
  );
}

function parseName(text: string): string {
  if (text.length <= LIMITS.name) return text;
  throw new InvalidArgumentError(`It may have ${LIMITS.name} characters at most.`);
}

export function withOnlineFlags(command: Command): Command {
  return withPlayFlags(withSetFlag(command))
    .option('--name <name>', 'your name in the match (default: the one that you gave last time)', parseName)
    .option('--delay <delay>', 'the input delay, as 2 (ticks) or 50ms (default: it follows the ping)', parseDelay)
    .option('--lag <ms>', 'add this much to your ping, with jitter, as 150 or 150:40', parseLag)
    .option('--ticks <n>', 'stop once this tick is confirmed', tickNumber)
    .option('--inputs <csv>', "play a file's rows in your own seat");
}

/** A person's name is remembered from one match to the next. A script has only the name that its flags give. */
function nameOptions({ name, display, inputs }: OnlineFlags): Pick<PeerOptions, 'name' | 'onRename'> {
  if (display === 'none' || inputs !== undefined) return { name };
  if (name !== undefined) rememberName(name);
  return { name: name ?? rememberedName(), onRename: rememberName };
}

export function peerOptions(rom: AnyROM, flags: OnlineFlags): Omit<PeerOptions, 'invitation'> {
  checkRecordPath(flags, flags.inputs);
  return {
    ...flags,
    settings: settingsOf(rom, flags.set),
    keys: keysOf(rom, flags),
    delay: flags.delay?.(rom.framerate),
    ...nameOptions(flags),
  };
}

export function printMatch(outcome: OnlineOutcome, flags: OnlineFlags): void {
  const { ok, seat, explanation } = outcome;
  if (explanation) say(explanation);
  printOutcome(outcome, flags, { ok, seat });
}
