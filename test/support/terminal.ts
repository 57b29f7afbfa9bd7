import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { onTestFinished } from 'vitest';
import { CLI, until } from './folder.js';

/** A real pty with a terminal emulator on its other end. */
export class Terminal {
  output = '';
  status: number | undefined;

  constructor(folder, command, { columns = 80, rows = 24, env = {} } = {}) {
    const [program, ...args] = Array.isArray(command) ? command : [process.execPath, CLI, ...command.split(' ')];
    this.emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    this.process = pty.spawn(program, args, {
      cols: columns,
      rows,
      cwd: folder.root,
      env: { ...folder.env, TERM: 'xterm-256color', COLORTERM: 'truecolor', ...env },
    });
    this.process.onData((text) => {
      this.output += text;
      this.emulator.write(text);
    });
    this.process.onExit(({ exitCode }) => {
      this.status = exitCode;
    });
    onTestFinished(() => this.status === undefined && this.process.kill('SIGKILL'));
  }

  get text() {
    const buffer = this.emulator.buffer.active;
    const lines = Array.from({ length: buffer.length }, (_, row) => buffer.getLine(row));
    return lines
      .map((line) => (line.isWrapped ? '' : '\n') + line.translateToString(true))
      .join('')
      .slice(1);
  }

  get tick() {
    return Number(/^tick (\d+)/m.exec(this.text)?.[1] ?? -1);
  }

  /** The colour of one of the game's pixels, as 0xrrggbb. */
  pixel(x, y) {
    const cell = this.emulator.buffer.active.getLine(y >> 1).getCell(x);
    return y % 2 === 0 && cell.getChars() === '▀' ? cell.getFgColor() : cell.getBgColor();
  }

  type(text) {
    this.process.write(text);
  }

  /** Presses and releases a key as a terminal with the kitty protocol does. */
  tap(character) {
    const code = character.codePointAt(0);
    this.type(`\x1b[${code}u\x1b[${code};1:3u`);
  }

  resize(columns, rows) {
    this.emulator.resize(columns, rows);
    this.process.resize(columns, rows);
  }

  shows(pattern) {
    return until(
      () => this.text.match(pattern),
      () => `${pattern} in\n${this.text}`,
    );
  }

  reaches(tick) {
    return until(
      () => this.tick >= tick,
      () => `tick ${tick} in\n${this.text}`,
    );
  }

  async exits() {
    await until(
      () => this.status !== undefined,
      () => `an exit, at\n${this.text}`,
    );
    await new Promise((resolve) => this.emulator.write('', resolve));
    return this.status;
  }
}
