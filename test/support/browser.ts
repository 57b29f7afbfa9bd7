import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, onTestFinished } from 'vitest';
import { Folder, until } from './folder.js';
import { need } from './needs.js';

/** The tests of one file share one browser of each kind. Each page has its own storage and its own process. */
const browsers = {};
afterAll(() => Promise.all(Object.values(browsers).map(async (browser) => (await browser).close())));

export const PHONE = { hasTouch: true, isMobile: true };
const programPath = (name) => String(spawnSync('which', [name]).stdout ?? '').trim();

/** The pages that this file's tests have built, since a build takes longer than most tests. */
const builds = new Map();

/** A new folder with `game.html`, built from a bundled game's name or from a cartridge's source, which is in `game.ts`. */
export async function folderWithPage(game, flags = '') {
  const isName = /^\w+$/.test(game);
  const folder = new Folder(isName ? {} : { 'game.ts': game });
  const args = `build ${isName ? game : 'game.ts'} --out game.html ${flags}`.trim();
  if (!builds.has(game + flags)) {
    const { status, stderr } = await folder.rcade(args);
    if (status !== 0) throw new Error(stderr);
    builds.set(game + flags, folder.read('game.html'));
  }
  folder.write('game.html', builds.get(game + flags));
  return Object.assign(folder, { url: `${pathToFileURL(folder.path('game.html'))}?seed=page` });
}

/** Opens a game's built page from disk. `saved` saves its replay, and gives what `rcade verify` says of that. */
export async function openBuilt(context, game, { options, before, flags } = {}) {
  const [page, folder] = await Promise.all([openPage(context, options), folderWithPage(game, flags)]);
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  // A script that runs this early must wait for the page's storage, as `openStorage` does.
  for (const script of before ? ['document.cookie', before] : []) await page.addInitScript(script);
  await page.goto(folder.url);
  const saved = async () => {
    await page.save('save replay', folder.path('saved.csv'));
    return (await folder.rcade(`verify saved.csv --json --state${folder.has('game.ts') ? ' --game game.ts' : ''}`))
      .json;
  };
  return { folder, page, requests, saved };
}

/** The shell is the same engine without the browser's own interface, which takes seconds to open for each test. */
const findChromium = () =>
  process.env.RCADE_CHROMIUM ?? (programPath('chromium-headless-shell') || programPath('chromium'));
const launchChromium = (executablePath, ...args) =>
  chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', ...args] });

const KINDS = {
  chromium: { find: findChromium, launch: launchChromium },
  // It gathers loopback candidates, and announces no names on the local network.
  'chromium for WebRTC': {
    find: findChromium,
    launch: (path) =>
      launchChromium(path, '--allow-loopback-in-peer-connection', '--disable-features=WebRtcHideLocalIpsWithMdns'),
  },
  // Playwright drives only its own build of Firefox. A page of Puppeteer's has no `choose`, `save` or `spot`.
  firefox: {
    find: () => programPath('firefox-esr') || programPath('firefox'),
    launch: async (executablePath) => (await import('puppeteer-core')).launch({ browser: 'firefox', executablePath }),
  },
};

/** A page in a real browser, which is found on the PATH or in RCADE_CHROMIUM. `problems` gathers its errors. */
export async function openPage(context, { browser = 'chromium', ...options } = {}) {
  const executablePath = KINDS[browser].find();
  need(context, { [browser]: executablePath });
  browsers[browser] ??= KINDS[browser].launch(executablePath);
  const running = await browsers[browser];
  const owner = await (browser === 'firefox'
    ? running.createBrowserContext()
    : running.newContext({ viewport: { width: 800, height: 600 }, ...options }));
  onTestFinished(() => owner.close());
  const page = await owner.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  return Object.assign(page, { problems }, gameIn(page, page, problems));
}

/** Ways to watch and drive the game in `scope`, which is a page or a frame. */
export function gameIn(scope, page, problems = []) {
  // `#name` also finds a game's part of that name. Parts have classes, since one page may hold two games.
  const textOf = (selector) =>
    scope.$$eval(selector.replace(/^#(\w+)$/, '$&, .rcade .$1'), (all) => all.map((it) => it.textContent).join('  '));
  const tick = async () => Number(/^tick (\d+)/.exec(await textOf('.status'))?.[1] ?? -1);
  /** Presses a button, in the menu unless it is already in sight. */
  async function choose(label) {
    const item = scope.getByRole('button', { name: new RegExp(`^${label}`) }).first();
    const isMenuOpen = await scope.locator('.menu').isVisible();
    if (!isMenuOpen && !(await item.isVisible())) await scope.getByRole('button', { name: 'menu' }).click();
    await item.click();
  }
  return {
    tick,
    choose,
    /** By default it looks at the status line, any error and any notice, in that order. */
    shows(pattern, selector = '.status, .error, .notice') {
      let text = '';
      return until(
        async () => {
          text = await textOf(selector);
          return text.match(pattern);
        },
        () => `${pattern} in\n${text}\n${problems}`,
      );
    },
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

/** Drops a file on the page. */
export function drop(page, name, text) {
  return page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );
}
