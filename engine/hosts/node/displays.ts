import { UserError } from '../../../common/errors.js';
import type { Speaker } from '../../audio/jukebox.js';
import type { AnyROM } from '../../core/rom.js';
import type { Display, Send } from '../../play/display.js';
import { TerminalDisplay } from '../terminal/terminal.js';
import { openSpeaker } from '../window/speaker.js';
import { WindowDisplay } from '../window/window.js';

export const DISPLAYS = ['window', 'terminal', 'browser', 'none'] as const;
export type DisplayName = (typeof DISPLAYS)[number];

export interface DisplayOptions {
  /** Default: the window, else the terminal, else none. */
  readonly display?: DisplayName;
  /** Standard output is for JSON only. */
  readonly json?: boolean;
  /** For the browser. Default: any that is free. */
  readonly port?: number;
  readonly mute?: boolean;
}

interface Surroundings {
  now(): number;
  notify(message: string): void;
}

export interface OpenDisplay {
  readonly name: DisplayName;
  /** It is undefined for the display `none`. */
  readonly display?: Display;
  readonly speaker?: Speaker;
  /** The address of the browser display. */
  readonly url?: string;
}

export async function openDisplay(
  send: Send,
  rom: AnyROM,
  options: DisplayOptions & Surroundings,
): Promise<OpenDisplay> {
  const { display: wanted, json, notify } = options;
  if (wanted === 'browser') {
    const display = await (await import('../tab/server.js')).BrowserDisplay.open(send, rom.title, options);
    return { name: wanted, display, speaker: options.mute ? undefined : display.speaker, url: display.url };
  }
  const output = json ? process.stderr : process.stdout;
  const hasTerminal = output.isTTY && (wanted === 'terminal' || process.env.TERM !== 'dumb');
  if (wanted === undefined || wanted === 'window') {
    try {
      return { name: 'window', display: new WindowDisplay(send, rom), speaker: speakerFor(rom, options) };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (wanted) throw new UserError(`no window: ${error.message}. Try --display terminal.`);
      const instead = hasTerminal
        ? 'Playing in the terminal.'
        : 'There is no terminal either, so only the last frame is shown.';
      notify(`No window: ${error.message}. ${instead}`);
    }
  }
  if (wanted !== 'none' && hasTerminal) {
    // The speaker is opened first, so that a notice about it is printed before the game takes over the screen.
    return {
      name: 'terminal',
      speaker: speakerFor(rom, options),
      display: new TerminalDisplay(send, { ...options, output }),
    };
  }
  if (wanted !== 'terminal') return { name: 'none' };
  throw new UserError(
    `--display terminal needs standard ${json ? 'error' : 'output'} to be a terminal. Try --display none.`,
  );
}

/** Prints the address of the browser display. */
export function announce(url: string, { json }: DisplayOptions): void {
  process.stdout.write(`${json ? JSON.stringify({ url }) : `Open ${url} to play. Ctrl-C stops it.`}\n`);
}

/**
 * A missing audio device is reported only if the game has sounds. A silent game still gets a speaker, since a reload
 * may add sounds.
 */
function speakerFor({ sounds }: AnyROM, { mute, notify }: DisplayOptions & Surroundings): Speaker | undefined {
  try {
    return mute ? undefined : openSpeaker();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (Object.keys(sounds).length > 0) notify(`No sound: ${error.message}.`);
    return undefined;
  }
}
