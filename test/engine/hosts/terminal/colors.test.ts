import { WriteStream } from 'node:tty';
import { expect, test } from 'vitest';
import { colorDepthOf } from '../../../../engine/hosts/terminal/colors.js';

test.each([
  [{ TERM: 'xterm', XTERM_VERSION: 'XTerm(379)' }, 8],
  [{ TERM: 'xterm' }, 8],
  [{ TERM: 'xterm-kitty' }, 24],
  [{ TERM: 'alacritty' }, 24],
  [{ TERM: 'xterm-256color', CI: 'true' }, 8],
  [{ TERM: 'xterm', COLORTERM: 'truecolor' }, 24],
  [{ TERM: 'linux' }, 4],
  [{ TERM: 'xterm-kitty', NO_COLOR: '1' }, 1],
  [{ TERM: 'xterm-kitty', FORCE_COLOR: '1' }, 4],
])('a terminal with %j gets %d bits of colour', (env, depth) => {
  expect(colorDepthOf(WriteStream.prototype, env)).toBe(depth);
});
