import { writeSync } from 'node:fs';
import type { WriteStream } from 'node:tty';
import { type Display, type Frame, type Send, statusLines } from '../../play/display.js';
import { type MenuText, menuEventAt, menuText } from '../../play/menu-text.js';
import { colorDepthOf } from './colors.js';
import { KeyDecoder, type TerminalEvent } from './decoder.js';
import { KeyHolds } from './holds.js';
import { mouseProblem } from './mouse.js';
import { Painter, type TerminalSize, tooSmall } from './painter.js';

/**
 * Switches to the alternate screen with no cursor or wrapping, and asks for focus reports and the
 * kitty keyboard protocol.
 */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[>31u';
/**
 * Asks for mouse events in the SGR form.
 * This disables text selection, so it is sent only if the game uses the mouse, or the menu is open.
 */
const MOUSE = '\x1b[?1003h\x1b[?1006h';
const NO_MOUSE = '\x1b[?1003l\x1b[?1006l';
const LEAVE = `${NO_MOUSE}\x1b[<u\x1b[?1004l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l`;
/** Seconds to wait for the rest of an escape sequence. */
const ESCAPE_WAIT = 0.05;
/** Seconds between two changes of the status line's numbers. Nobody can read 60 a second, and each costs a write. */
const COUNTER_INTERVAL = 0.15;

export interface TerminalOptions {
  readonly output: WriteStream & { readonly fd: number };
  now(): number;
  notify(message: string): void;
}

/** Plays in the terminal, and restores the terminal however the game ends. */
export class TerminalDisplay implements Display {
  readonly #send: Send;
  readonly #options: TerminalOptions;
  readonly #painter: Painter;
  readonly #decoder = new KeyDecoder();
  readonly #holds: KeyHolds;
  readonly #unlisten: (() => void)[] = [];
  #entered = false;
  #hasMouse = false;
  #menu: MenuText | undefined;
  /** The cell that the mouse is on. */
  #cell = { column: 0, row: 0 };
  #heardAt = 0;
  #hasWarned = false;
  /** It is said once, when the game first wants the mouse. */
  #mouseProblem = mouseProblem(process.platform, process.versions.node);
  #status = { text: '', until: 0 };

  constructor(send: Send, options: TerminalOptions) {
    this.#send = send;
    this.#options = options;
    this.#painter = new Painter(colorDepthOf(options.output, process.env));
    this.#holds = new KeyHolds(send);
    this.#listen(process, 'exit', () => this.#leave());
    this.#listen(process, 'SIGCONT', () => this.#enter());
    this.#listen(process, 'SIGTSTP', this.#suspend);
    this.#listen(options.output, 'error', () => send({ type: 'quit' }));
    if (process.stdin.isTTY) {
      this.#listen(process.stdin.setEncoding('utf8'), 'data', (chunk) => this.#hear(this.#decoder.feed(String(chunk))));
      for (const hangUp of ['end', 'error']) this.#listen(process.stdin, hangUp, () => send({ type: 'quit' }));
      process.stdin.resume();
    }
    this.#enter();
  }

  draw(frame: Frame): void {
    const { output, notify } = this.#options;
    // On a slow link it is better to skip a frame than to fall behind.
    if (!this.#entered || output.writableNeedDrain) return;
    const size: TerminalSize = { columns: output.columns || 80, rows: output.rows || 24 };
    const warning = this.#hasWarned ? undefined : tooSmall(frame.screen, size);
    if (warning) notify(warning);
    this.#hasWarned ||= warning !== undefined;
    if (frame.wants.pointer && this.#mouseProblem) {
      notify(this.#mouseProblem);
      this.#mouseProblem = undefined;
    }
    this.#menu =
      frame.menu && menuText(frame.menu, { ...size, rows: size.rows - statusLines(frame, size.columns).length });
    const wantsMouse = frame.wants.pointer || this.#menu !== undefined;
    const shown = { ...frame, status: this.#throttleCounters(frame.status), panel: this.#menu?.lines ?? frame.panel };
    const text =
      (wantsMouse === this.#hasMouse ? '' : wantsMouse ? MOUSE : NO_MOUSE) + this.#painter.paint(shown, size);
    this.#hasMouse = wantsMouse;
    if (text !== '') output.write(text);
  }

  poll(now: number): void {
    if (this.#decoder.waiting && now - this.#heardAt > ESCAPE_WAIT) this.#hear(this.#decoder.flush());
    this.#holds.poll(now);
  }

  close(): void {
    this.#leave();
    if (process.stdin.isTTY) process.stdin.pause();
    for (const unlisten of this.#unlisten.splice(0)) unlisten();
  }

  #throttleCounters(status: string): string {
    const now = this.#options.now();
    const wordsOf = (line: string): string => line.replace(/\d+/g, '');
    const { text, until } = this.#status;
    if (status === text || (now < until && wordsOf(status) === wordsOf(text))) return text;
    this.#status = { text: status, until: now + COUNTER_INTERVAL };
    return status;
  }

  #hear(events: readonly TerminalEvent[]): void {
    this.#heardAt = this.#options.now();
    for (const event of events) {
      if (this.#menu && this.#hearInMenu(this.#menu, event)) continue;
      if (event.type === 'key') this.#holds.hear(event.key, event.motion, this.#heardAt);
      else if (event.type === 'text' || event.type === 'point') this.#send(event);
      else if (event.type === 'button') this.#send({ ...event, type: 'key' });
      else if (event.type === 'blur') this.#blur();
      else if (event.type === 'interrupt') this.#send({ type: 'quit' });
      // Raw mode disables the terminal's own Ctrl-Z, so this stops the whole process group, including npm.
      else if (process.platform !== 'win32') this.#suspend(0);
    }
  }

  /** Returns whether the event was used up. */
  #hearInMenu(menu: MenuText, event: TerminalEvent): boolean {
    const isClick = event.type === 'button' && event.key === 'mouse-left' && event.down;
    if (event.type === 'key') this.#holds.tap(event.key, event.motion, this.#heardAt);
    if (event.type === 'point') this.#cell = { column: event.x, row: event.y / 2 };
    const touch = (isClick || event.type === 'point') && menuEventAt(menu, this.#cell, isClick);
    if (touch) this.#send(touch);
    return isClick || ['key', 'point', 'text'].includes(event.type);
  }

  #blur(): void {
    this.#holds.clear();
    this.#send({ type: 'blur' });
  }

  /** A `target` of 0 stops the whole process group. As a signal listener, this gets the signal's name instead. */
  readonly #suspend = (target: unknown): void => {
    this.#blur();
    this.#leave();
    process.off('SIGTSTP', this.#suspend);
    process.kill(target === 0 ? 0 : process.pid, 'SIGTSTP');
    // By now the process has been continued, or it was never stopped because it has no shell.
    process.on('SIGTSTP', this.#suspend);
    this.#enter();
  };

  #enter(): void {
    this.#painter.forget();
    if (this.#entered) return;
    [this.#entered, this.#hasMouse] = [true, false];
    if (process.stdin.isTTY) process.stdin.setRawMode(true);
    this.#options.output.write(ENTER);
  }

  #leave(): void {
    if (!this.#entered) return;
    this.#entered = false;
    try {
      writeSync(this.#options.output.fd, LEAVE);
      if (process.stdin.isTTY) process.stdin.setRawMode(false);
    } catch {
      // The terminal has hung up, so there is nothing left to restore.
    }
  }

  #listen(emitter: NodeJS.EventEmitter, event: string, listener: (value: unknown) => void): void {
    if (process.platform === 'win32' && event.startsWith('SIG')) return;
    emitter.on(event, listener);
    this.#unlisten.push(() => emitter.off(event, listener));
  }
}
