import { quote, suggest, UserError } from '../../common/errors.js';
import { TURBO } from '../core/clock.js';
import { JUMP_SECONDS, type Panel, SLOTS, SLOW, skip, step } from './controls.js';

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
  run(panel: Panel, number?: number): void;
}

function setSpeed({ playback }: Panel, speed: number): void {
  playback.clock.speed = speed;
}

function inSlot(panel: Panel, slot: number = panel.slot): Panel {
  panel.slot = slot;
  return panel;
}

/** The play controls as lines of an input file. */
const COMMANDS: Readonly<Record<string, Command>> = {
  '/pause': { run: ({ playback }) => playback.hold('pause', true) },
  '/resume': { run: ({ playback }) => playback.hold('pause', false) },
  '/tick': { takes: TICKS, run: (panel, ticks = 1) => step(panel, ticks) },
  '/back': { takes: TICKS, run: (panel, ticks = 1) => step(panel, -ticks) },
  '/rollback': { run: ({ playback }) => playback.ram.rollback() },
  '/rewind': { takes: SECONDS, run: (panel, seconds = JUMP_SECONDS) => skip(panel, -seconds) },
  '/forward': { takes: SECONDS, run: (panel, seconds = JUMP_SECONDS) => skip(panel, seconds) },
  '/seek': { takes: TICKS, run: ({ playback }, tick = playback.furthest) => playback.jump(tick) },
  '/stop': { run: ({ playback }) => playback.interrupt() },
  '/restart': { run: ({ playback }) => playback.jump(0) },
  '/cut': { run: ({ playback }) => playback.takeOver() },
  '/slow': { run: (panel) => setSpeed(panel, SLOW) },
  '/turbo': { run: (panel) => setSpeed(panel, TURBO) },
  '/speed': { takes: SPEED, run: (panel, speed = 1) => setSpeed(panel, speed) },
  '/save': { takes: SLOT, run: (panel, slot) => inSlot(panel, slot).save() },
  '/load': { takes: SLOT, run: (panel, slot) => inSlot(panel, slot).load() },
  '/screenshot': { run: (panel) => panel.screenshot() },
  '/help': { run: (panel) => panel.toggleHelp() },
  '/quit': { run: (panel) => panel.quit() },
};

export const COMMAND_NAMES: readonly string[] = Object.keys(COMMANDS);

export function runCommand(panel: Panel, line: string): void {
  const [word = '', ...rest] = line.trim().split(/\s+/);
  const name = word.toLowerCase();
  const command = COMMANDS[name];
  if (!command) throw new UserError(`there is no command ${quote(word)}. ${suggest(name, COMMAND_NAMES)}`);
  const text = rest.join(' ');
  const number = /^\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN;
  if (text !== '' && !command.takes?.allows(number)) {
    throw new UserError(`${name} takes ${command.takes?.meaning ?? 'nothing after it'}, not ${quote(text)}.`);
  }
  command.run(panel, text === '' ? undefined : number);
}
