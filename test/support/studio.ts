import { openPage } from './browser.js';
import { until } from './folder.js';

export async function serveStudio(folder, args) {
  const server = folder.start(`studio ${args} --json`);
  await until(
    () => server.stdout.includes('\n'),
    () => server.stderr,
  );
  return Object.assign(server, JSON.parse(server.stdout));
}

/** `rcade studio` in a real Chromium. */
export async function openStudio(context, folder, args) {
  return openTab(context, await serveStudio(folder, args));
}

export async function openTab(context, server) {
  const page = await openPage(context, { viewport: { width: 1440, height: 900 } });
  await page.goto(server.url);
  const isOn = (tick) => until(async () => (await page.inputValue('#tick')) === String(tick));
  const frames = () => page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
  /** Where a tick of the roll is on the page, in the column that a selector finds. */
  const cell = async (column, tick) => {
    await frames();
    const first = Number.parseInt(await page.textContent('.body .ticks'), 10);
    const { x, y, width } = await page.locator(column).boundingBox();
    return [x + width / 2, y + (tick - first + 0.5) * 18];
  };
  return Object.assign(page, {
    server,
    isOn,
    frames,
    async goTo(tick) {
      await page.fill('#tick', String(tick));
      await page.keyboard.press('Enter');
      await frames();
    },
    async dragRoll(column, from, to) {
      await page.mouse.move(...(await cell(column, from)));
      await page.mouse.down();
      await page.mouse.move(...(await cell(column, to)), { steps: 3 });
      await page.mouse.up();
    },
    async endHash() {
      await frames();
      return page.textContent('#end-hash');
    },
    async addRow(event, value) {
      await page.getByLabel('Event').selectOption(event);
      await page.getByLabel('Value').fill(value);
      await page.keyboard.press('Enter');
      await frames();
    },
    async saves() {
      await page.keyboard.press('Control+s');
      await page.waitForSelector('.unsaved', { state: 'detached' });
    },
  });
}
