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
  const status = () => page.textContent('#status');
  const tick = async () => Number(/^tick (\d+)/.exec(await status())?.[1] ?? -1);
  return Object.assign(page, {
    problems,
    tick,
    shows: (pattern, selector = '#status') =>
      until(
        async () => (await page.textContent(selector)).match(pattern),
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
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByText(label, { exact: true }).click(),
      ]);
      await download.saveAs(path);
    },
    /** Where one of the game's pixels is on the page. */
    async spot(x, y) {
      const { x: left, y: top, width } = await page.locator('canvas').boundingBox();
      const scale = width / Number(await page.getAttribute('canvas', 'width'));
      return [left + (x + 0.5) * scale, top + (y + 0.5) * scale];
    },
  });
}
