import { Writable } from 'node:stream';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { say } from '../../../common/node/say.js';
import { onStopSignal } from '../../../common/node/signals.js';
import { now } from '../../../common/system/time.js';
import { logOncePerTick } from '../../core/logging.js';
import type { AnyROM } from '../../core/rom.js';
import { EventQueue } from '../../play/event-queue.js';
import { announce, type DisplayOptions, type OpenDisplay, openDisplay } from './displays.js';
import { noticeOutput } from './notices.js';

/** Seconds. However slow the game's ticks, keys and files are polled this often. */
const MAX_SLEEP = 1 / 50;
/** Seconds between two frames, at least. In turbo most ticks are not drawn. */
const MIN_FRAME_TIME = 1 / 125;
const MAX_HELD_MESSAGES = 1000;

/** Looks after this process while a game runs: the display, the signals, the messages and the sleep between turns. */
export class HostProcess {
  readonly events = new EventQueue();
  opened: OpenDisplay = { name: 'none' };
  /** Messages that would land in the middle of the picture. They are printed once the terminal is restored. */
  #held: string[] | undefined;

  /**
   * Opens the display, runs `perform`, and restores everything however that ends.
   * `onLog` gets notices and, in a terminal, what the cartridge logs.
   */
  async run(
    rom: AnyROM,
    options: DisplayOptions,
    onLog: (line: string) => void,
    perform: () => Promise<void>,
  ): Promise<void> {
    const { send } = this.events;
    this.opened = await openDisplay(send, rom, { ...options, now, notify: (message) => this.say(message) });
    const { name, display, speaker, url } = this.opened;
    const ownConsole = console;
    if (url) announce(url, options);
    if (name === 'terminal' && process.stderr.isTTY) {
      this.#held = [];
      globalThis.console = consoleFor(onLog);
    }
    const stopMuting = logOncePerTick(console);
    noticeOutput.write = onLog;
    const stopListening = onStopSignal(() => send({ type: 'quit' }));
    try {
      await perform();
    } finally {
      display?.close();
      speaker?.close?.();
      stopListening();
      stopMuting();
      noticeOutput.write = say;
      globalThis.console = ownConsole;
      for (const message of this.#held ?? []) say(message);
      this.#held = undefined;
    }
  }

  say(message: string): void {
    if (!this.#held) say(message);
    else if (this.#held.push(message) > MAX_HELD_MESSAGES) this.#held.shift();
  }

  /**
   * Ends a turn that began at `start`.
   * `wait` is the seconds until the next tick, or undefined if the game is behind.
   */
  async rest(start: number, wait: number | undefined): Promise<void> {
    const sleep = wait === undefined ? 0 : Math.min(MAX_SLEEP, Math.max(wait, start + MIN_FRAME_TIME - now()));
    await (sleep <= 0 ? setImmediate() : setTimeout(Math.ceil(1000 * sleep)));
  }
}

function consoleFor(onLog: (line: string) => void): Console {
  const write = (chunk: Buffer, _: string, done: () => void): void => {
    onLog(String(chunk).trimEnd());
    done();
  };
  return new console.Console(new Writable({ write }));
}
