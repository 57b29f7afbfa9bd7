import { UserError } from '../../inputs/errors.js';
import type { AnyROM } from '../core/rom.js';
import type { Controller, Display } from '../play/display.js';
import { TerminalDisplay } from './terminal/terminal.js';
import { WindowDisplay } from './window/window.js';

export const DISPLAYS = ['window', 'terminal', 'none'] as const;
export type DisplayName = (typeof DISPLAYS)[number];

export interface DisplayOptions {
  /** Default: the window, else the terminal, else none. */
  readonly display?: DisplayName;
  /** Standard output is for JSON only. */
  readonly json?: boolean;
  now(): number;
  notify(message: string): void;
}

export interface OpenDisplay {
  readonly name: DisplayName;
  /** `none` has nothing to draw on. */
  readonly display?: Display;
}

export function openDisplay(controller: Controller, rom: AnyROM, options: DisplayOptions): OpenDisplay {
  const { display: wanted, json, notify } = options;
  const output = json ? process.stderr : process.stdout;
  const hasTerminal = output.isTTY && (wanted === 'terminal' || process.env.TERM !== 'dumb');
  if (wanted === undefined || wanted === 'window') {
    try {
      return { name: 'window', display: new WindowDisplay(controller, rom) };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (wanted) throw new UserError(`no window: ${error.message}. Try --display terminal.`);
      const instead = hasTerminal
        ? 'Playing in the terminal.'
        : 'There is no terminal either, so only the last frame is shown.';
      notify(`No window: ${error.message}. ${instead}`);
    }
  }
  if (wanted !== 'none' && hasTerminal)
    return { name: 'terminal', display: new TerminalDisplay(controller, { ...options, output }) };
  if (wanted !== 'terminal') return { name: 'none' };
  throw new UserError(
    `--display terminal needs standard ${json ? 'error' : 'output'} to be a terminal. Try --display none.`,
  );
}
