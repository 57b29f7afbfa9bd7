import { spawnSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { afterAll, onTestFinished } from 'vitest';
import { until } from './folder.js';
import { need } from './needs.js';

/** The tests of one file share a browser. Each page has its own storage and its own process. */
let browser = null;
afterAll(async () => (await browser)?.close());

/** A page in a real Chromium, which is found on the PATH or in RCADE_CHROMIUM. `problems` gathers its errors. */
export async function openPage(context, options = {}) {
  const executablePath = process.env.RCADE_CHROMIUM ?? String(spawnSync('which', ['chromium']).stdout ?? '').trim();
  need(context, { Chromium: executablePath });
  browser ??= chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  const page = await (await browser).newPage({ viewport: { width: 800, height: 600 }, ...options });
  onTestFinished(() => page.close());
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  return Object.assign(page, { problems }, gameIn(page, page, problems));
}

/** Ways to watch and drive the game in `scope`, which is a page, a frame or a locator. */
export function gameIn(scope, page, problems = []) {
  // `#name` also finds a game's part of that name. Parts have classes, since one page may hold two games.
  const textOf = async (selector) =>
    (await scope.locator(selector.replace(/^#(\w+)$/, '$&, .rcade .$1')).allTextContents()).join('  ');
  const tick = async () => Number(/^tick (\d+)/.exec(await textOf('.status'))?.[1] ?? -1);
  /** Presses a button, in the menu unless it is already in sight. */
  async function choose(label) {
    const item = scope.getByRole('button', { name: new RegExp(`^${label}`) }).first();
    if (!(await item.isVisible())) await scope.getByRole('button', { name: 'menu' }).click();
    await item.click();
  }
  return {
    tick,
    choose,
    /** By default it looks at the status line, any error and any notice, in that order. */
    shows: (pattern, selector = '.status, .error, .notice') =>
      until(
        async () => (await textOf(selector)).match(pattern),
        () => `${pattern} ${problems}`,
      ),
    async runs(ticks) {
      const target = Math.max(0, await tick()) + ticks;
      await until(
        async () => (await tick()) >= target,
        () => `tick ${target} ${problems}`,
      );
    },
    /** Presses a button, and keeps the file that it downloads. */
    async save(label, path) {
      const [download] = await Promise.all([page.waitForEvent('download'), choose(label)]);
      await download.saveAs(path);
    },
    /** Where one of the game's pixels is on the page. */
    async spot(x, y) {
      const canvas = scope.locator('canvas').first();
      const { x: left, y: top, width } = await canvas.boundingBox();
      const scale = width / Number(await canvas.getAttribute('width'));
      return [left + (x + 0.5) * scale, top + (y + 0.5) * scale];
    },
  };
}
