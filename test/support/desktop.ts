import { execFileSync, spawn } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { until } from './folder.js';
import { hasProgram, hasSdl, need } from './needs.js';

/** An X server with a window manager. Games that the folder starts from now on open their windows on it. */
export async function openDesktop(context, folder) {
  const programs = ['Xvfb', 'openbox', 'xdotool', 'xwd', 'setxkbmap'];
  need(context, {
    'the SDL binding': hasSdl(),
    ...Object.fromEntries(programs.map((name) => [name, hasProgram(name)])),
  });
  const server = spawn('Xvfb', ['-displayfd', '1', '-noreset', '-screen', '0', '1024x768x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(() => server.kill());
  const number = await new Promise((resolve) => server.stdout.once('data', (data) => resolve(String(data).trim())));
  Object.assign(folder.env, { DISPLAY: `:${number}`, SDL_VIDEODRIVER: 'x11' });
  const run = (program, ...args) =>
    execFileSync(program, args.map(String), { env: folder.env, stdio: 'pipe', maxBuffer: 1e8, timeout: 20_000 });
  const attempt = (...args) => {
    try {
      return String(run('xdotool', ...args)).trim();
    } catch {
      return '';
    }
  };
  folder.spawn('openbox', ['--startup', `touch ${folder.path('managed')}`]);
  await until(() => folder.has('managed'));
  return {
    run,
    xdotool: (...args) => String(run('xdotool', ...args)),
    /** Waits until the window with this title has the focus, and returns its id. */
    async focused(title) {
      await until(() => attempt('getactivewindow', 'getwindowname') === title);
      return attempt('getactivewindow');
    },
    /** What a window shows, with `at` giving 0xrrggbb. */
    look(id) {
      const dump = run('xwd', '-silent', '-id', id);
      const [width, height, bits, stride] = [16, 20, 44, 48].map((at) => dump.readUInt32BE(at));
      const start = dump.readUInt32BE(0) + 12 * dump.readUInt32BE(76);
      return { width, height, at: (x, y) => dump.readUIntLE(start + y * stride + (x * bits) / 8, 3) };
    },
  };
}
