// How smooth the studio is on an hour-long run, in a real Chromium: npm run bench:studio
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';

const HOUR = 216_000;
const GAME = `import { ROM } from 'rcade';
export default ROM.init({
  name: 'swarm',
  screen: { width: 320, height: 180 },
  startup: ({ rng }) => ({ bees: Array.from({ length: 1000 }, () => ({ x: rng.int(0, 319), y: rng.int(0, 179), dx: rng.next(), dy: rng.next() })) }),
  custom({ objects, held }) {
    for (const bee of objects.bees) {
      bee.x += held.left ? -bee.dx : bee.dx;
      bee.y += held.up ? -bee.dy : bee.dy;
    }
  },
  draw(scene, { objects }) {
    for (const { x, y } of objects.bees) scene.pixel(Math.abs(x % 320), Math.abs(y % 180));
  },
});`;

const folder = mkdtempSync(join(tmpdir(), 'rcade-bench-'));
const rows = Array.from(
  { length: HOUR / 4 },
  (_, i) => `${4 * i},1,${i % 6 < 3 ? 'press' : 'release'},${['left', 'up', 'down'][i % 3]}\n`,
);
writeFileSync(join(folder, 'swarm.ts'), GAME);
writeFileSync(join(folder, 'hour.csv'), `tick,player,event,value\n${rows.join('')}${HOUR},,end,\n`);
const server = spawn(
  process.execPath,
  [join(process.cwd(), 'dist/bin/rcade.cjs'), 'studio', 'hour.csv', '--game', 'swarm.ts', '--json'],
  {
    cwd: folder,
    env: { ...process.env, RCADE_DATA: folder },
  },
);
const executablePath = process.env.RCADE_CHROMIUM ?? String(spawnSync('which', ['chromium']).stdout).trim();
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });

async function measure(name, act) {
  await page.evaluate(`{
    const times = (window.times = []);
    const note = (time) => window.times === times && times.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
  }`);
  await act();
  const times = await page.evaluate('times');
  const gaps = times.slice(1).map((time, i) => time - times[i]);
  const onTime = gaps.filter((gap) => gap < 25).length / gaps.length;
  const seconds = (times.at(-1) - times[0]) / 1000;
  console.log(
    `${name}: ${(gaps.length / seconds).toFixed(0)} frames a second, ${(100 * onTime).toFixed(0)}% on time, over ${seconds.toFixed(1)} s`,
  );
}

async function dragOver(selector, path) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  for (let step = 0; step < 300; step++) {
    const [across, down] = path(0.5 + 0.45 * Math.sin(step / 20));
    await page.mouse.move(x + across * width, y + down * height);
    if (step === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

try {
  await page.goto(JSON.parse((await once(server.stdout, 'data'))[0]).url);
  await measure('playing the hour through', () => page.waitForSelector('#end-hash', { timeout: 600_000 }));
  await measure('scrubbing', () => dragOver('#scrubber', (share) => [share, 0.1]));
  await measure('scrolling the roll', async () => {
    await page.hover('.body');
    for (let step = 0; step < 200; step++) await page.mouse.wheel(0, step < 100 ? 500 : -500);
  });
  await measure('painting', () => dragOver('[data-lane="1 left"]', (share) => [0.5, 1 - share]));
} finally {
  await browser.close();
  server.kill();
  rmSync(folder, { recursive: true, force: true });
}
