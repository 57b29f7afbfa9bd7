import { quote, suggest, UserError } from '../../common/errors.js';
import { TURBO } from '../core/clock.js';
import { JUMP_SECONDS, type LocalActions, SLOTS, SLOW, skip, step } from './controls.js';

interface Argument {
  readonly meaning: string;
  allows(number: number): boolean;
}

const TICKS: Argument = { meaning: 'a whole number of ticks', allows: Number.isInteger };
const SECONDS: Argument = { meaning: 'a number of seconds', allows: Number.isFinite };
const SPEED: Argument = {
  meaning: `a speed from 0.01 to ${TURBO}`,
  allows: (speed) => speed >= 0.01 && speed <= TURBO,
};
const SLOT: Argument = {
  meaning: `a slot from 1 to ${SLOTS}`,
  allows: (slot) => Number.isInteger(slot) && slot >= 1 && slot <= SLOTS,
};

interface Command {
  readonly takes?: Argument;
  run(target: LocalActions, number?: number): void;
}

function setSpeed({ playback }: LocalActions, speed: number): void {
  playback.clock.speed = speed;
}

function inSlot(target: LocalActions, slot: number = target.slot): LocalActions {
  target.slot = slot;
  return target;
}

/** The commands that a line of an input file can give. They do what the controls' keys do. */
const COMMANDS: Readonly<Record<string, Command>> = {
  '/pause': { run: ({ playback }) => playback.hold('pause', true) },
  '/resume': { run: ({ playback }) => playback.hold('pause', false) },
  '/tick': { takes: TICKS, run: (target, ticks = 1) => step(target, ticks) },
  '/back': { takes: TICKS, run: (target, ticks = 1) => step(target, -ticks) },
  '/rollback': { run: ({ playback }) => playback.ram.rollback() },
  '/rewind': { takes: SECONDS, run: (target, seconds = JUMP_SECONDS) => skip(target, -seconds) },
  '/forward': { takes: SECONDS, run: (target, seconds = JUMP_SECONDS) => skip(target, seconds) },
  '/seek': { takes: TICKS, run: ({ playback }, tick = playback.furthest) => playback.jump(tick) },
  '/stop': { run: ({ playback }) => playback.interrupt() },
  '/restart': { run: ({ playback }) => playback.jump(0) },
  '/cut': { run: ({ playback }) => playback.takeOver() },
  '/slow': { run: (target) => setSpeed(target, SLOW) },
  '/turbo': { run: (target) => setSpeed(target, TURBO) },
  '/speed': { takes: SPEED, run: (target, speed = 1) => setSpeed(target, speed) },
  '/save': { takes: SLOT, run: (target, slot) => inSlot(target, slot).save() },
  '/load': { takes: SLOT, run: (target, slot) => inSlot(target, slot).load() },
  '/screenshot': { run: (target) => target.screenshot() },
  '/help': { run: (target) => target.toggleHelp() },
  '/quit': { run: (target) => target.quit() },
};

export const COMMAND_NAMES: readonly string[] = Object.keys(COMMANDS);

export function runCommand(target: LocalActions, line: string): void {
  const [word = '', ...rest] = line.trim().split(/\s+/);
  const name = word.toLowerCase();
  const command = COMMANDS[name];
  if (!command) throw new UserError(`there is no command ${quote(word)}. ${suggest(name, COMMAND_NAMES)}`);
  const text = rest.join(' ');
  const number = /^\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN;
  if (text !== '' && !command.takes?.allows(number)) {
    throw new UserError(`${name} takes ${command.takes?.meaning ?? 'nothing after it'}, not ${quote(text)}.`);
  }
  command.run(target, text === '' ? undefined : number);
}
