import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/bin/rcade.cjs');

/** What npm sets for `npm test` would point an inner npm back at this checkout. */
export const outsideNpm = (env) =>
  Object.fromEntries(
    Object.entries({ ...env, NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS }).filter(
      ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name),
    ),
  );

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Waits for something to become true, and returns it. */
export async function until(condition, describe = () => String(condition)) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(30)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for: ${describe()}`);
}

/** An empty folder outside the checkout, with a data folder of its own, in which to run the built command. */
export class Folder {
  constructor(files = {}) {
    this.root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'rcade-test-')));
    // Reading extra certificates can double the time that Node takes to start, and only npm needs them.
    const { DISPLAY, WAYLAND_DISPLAY, NO_COLOR, FORCE_COLOR, TMUX, NODE_EXTRA_CA_CERTS, ...inherited } = process.env;
    this.env = { ...inherited, RCADE_DATA: this.path('data'), SDL_VIDEODRIVER: 'offscreen', SDL_AUDIODRIVER: 'dummy' };
    for (const [name, content] of Object.entries(files)) this.write(name, content);
    onTestFinished(() => fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 }));
  }

  path(name) {
    return name.startsWith(this.root) ? name : join(this.root, name);
  }

  write(name, content) {
    fs.mkdirSync(dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), content);
  }

  append(name, content) {
    fs.appendFileSync(this.path(name), content);
  }

  has(name) {
    return fs.existsSync(this.path(name));
  }

  read(name) {
    return this.has(name) ? fs.readFileSync(this.path(name), 'utf8') : '';
  }

  bytes(name) {
    return fs.readFileSync(this.path(name));
  }

  list(name) {
    return this.has(name) ? fs.readdirSync(this.path(name)).map((file) => join(name, file)) : [];
  }

  /** Starts a program. `done` gives its status and output, and `json`, the last line of JSON if there is one. */
  spawn(program, args, options = {}) {
    const child = spawn(program, args, { cwd: this.root, env: this.env, ...options });
    const run = { child, stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => {
      run.stdout += text;
    });
    child.stderr.setEncoding('utf8').on('data', (text) => {
      run.stderr += text;
    });
    run.done = new Promise((resolve) => {
      child.on('close', (status) => {
        const lines = args.includes('--json')
          ? run.stdout
              .split('\n')
              .filter(Boolean)
              .map((line) => JSON.parse(line))
          : [];
        resolve({ status, stdout: run.stdout, stderr: run.stderr, lines, json: lines.at(-1) });
      });
    });
    onTestFinished(() => child.kill('SIGKILL'));
    return run;
  }

  /** Arguments are a list, or one string with spaces between them. */
  start(args) {
    return this.spawn(process.execPath, [CLI, ...(Array.isArray(args) ? args : args.split(' '))]);
  }

  rcade(args) {
    return this.start(args).done;
  }

  /** The last tick that a recording has been written through. */
  recordedThrough(name) {
    return Number(/(\d+),,alive,\n$/.exec(this.read(name))?.[1] ?? -1);
  }

  /** The press and release rows of a recording, without their ticks. */
  keyRows(name) {
    return [...this.read(name).matchAll(/^\d+,\d,(press|release),(.*)$/gm)].map(
      ([, event, action]) => `${event} ${action}`,
    );
  }
}
