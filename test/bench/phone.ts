// Whole frames of built pages, in a Chromium whose processor is slowed as a cheap phone's is. It draws with no GPU.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startNodeRelay } from '../support/relays.js';
import { folder, rcade } from './files.js';
import { againstFrames, assertSame, FRAME, quantile, report } from './measure.js';

const SLOWDOWN = 6;
const [WARM_UP_MS, MEASURED_MS, LAG_MS] = [4000, 8000, 100];

/** Runs in the page. */
function timeFrames() {
  const request = requestAnimationFrame;
  const { putImageData } = CanvasRenderingContext2D.prototype;
  Object.assign(window, { frameTimes: [], pictures: 0 });
  CanvasRenderingContext2D.prototype.putImageData = function (...values) {
    window.pictures++;
    putImageData.apply(this, values);
  };
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      const start = performance.now();
      callback(now);
      window.frameTimes.push(performance.now() - start);
    });
}

/** Builds a game's page, and serves it from a relay. `use` gets its address and a way to open pages. */
async function withSite(game, use) {
  const pages = join(folder, 'public');
  mkdirSync(pages);
  const relay = await startNodeRelay(folder);
  assertSame(rcade('build', game, '--out', join(pages, 'index.html'), '--relay', relay.url).status, 0);
  const { chromium } = createRequire(import.meta.url)('playwright-core');
  const executablePath = process.env.RCADE_CHROMIUM ?? String(spawnSync('which', ['chromium']).stdout).trim();
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
  const newPage = async () => {
    const page = await browser.newPage({ viewport: { width: 844, height: 390 } });
    await page.addInitScript(timeFrames);
    return page;
  };
  try {
    await use(relay.url, newPage);
  } finally {
    await browser.close();
    await relay.kill();
  }
}

const tickOf = async (page) => Number(/tick (\d+)/.exec(await page.textContent('.status'))[1]);

async function measure(page, label, within) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  await sleep(WARM_UP_MS);
  const [first, start] = [await tickOf(page), await page.evaluate('frameTimes = [], pictures = 0, performance.now()')];
  await sleep(MEASURED_MS);
  const [times, pictures, end] = await page.evaluate('[frameTimes, pictures, performance.now()]');
  assertSame((await tickOf(page)) > first, true);
  const slowed = `${label}, slowed ${SLOWDOWN} times`;
  report(`the work of a frame: ${slowed}`, 'a 60 Hz frame', againstFrames(times));
  report('the slowest in 100 of those', 'a 60 Hz frame', againstFrames([quantile(times, 0.99)]));
  // A frame in which the game is behind shows nothing new, so it does not count.
  const gap = (end - start) / pictures;
  report('the time from picture to picture', 'a 60 Hz frame', { ours: [gap], theirs: [FRAME] }, { within });
}

/** The page plays the game's demo, which is dropped on it. */
export function phone(game) {
  return withSite(game, async (url, newPage) => {
    const page = await newPage();
    await page.goto(url);
    const drop = (screen, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'demo.csv'));
      screen.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    };
    await page
      .locator('canvas')
      .first()
      .evaluate(drop, readFileSync(`games/${game}/demo.csv`, 'utf8'));
    await measure(page, `\`${game}\``);
  });
}

/** Dashes, which also gets past the title and the opening words, and zigzags towards the door while it fires. */
async function fight(page, signal) {
  await page.mouse.move(500, 150);
  await page.keyboard.down('d');
  for (let turn = 0; !signal.aborted; turn++) {
    const key = 'wwss'[turn % 4];
    await page.keyboard.press('Space');
    await page.keyboard.down(key);
    await page.mouse.down();
    await sleep(150);
    await page.keyboard.up(key);
  }
}

/** The other player's messages are delayed, so each of their rows causes a rollback. */
export function phoneOnline() {
  return withSite('embers', async (url, newPage) => {
    const [page, friend, stop] = [await newPage(), await newPage(), new AbortController()];
    await friend.routeWebSocket(/./, (socket) => {
      const relay = socket.connectToServer();
      socket.onMessage((message) => setTimeout(() => relay.send(message), LAG_MS));
      relay.onMessage((message) => setTimeout(() => socket.send(message), LAG_MS));
    });
    await page.goto(`${url}?host`);
    await page.getByLabel('Your name').fill('host');
    await page.getByLabel('Your name').press('Enter');
    await friend.goto(await page.getByLabel('Link to this room').inputValue());
    await page.waitForFunction(() => /tick [1-9]/.test(document.querySelector('.status').textContent));
    const fighting = [page, friend].map((each) => fight(each, stop.signal));
    await measure(page, '`embers` online', 1.02);
    stop.abort();
    await Promise.all(fighting);
    assertSame(/seat 2 +ping/.test(await friend.textContent('.status')), true);
  });
}
