import { cpSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { openPage } from '../support/browser.js';
import { Folder, ROOT, until } from '../support/folder.js';
import { installPackage } from '../support/installed.js';

/** A copy of the example, built by its own script. `start` starts its server. */
async function example() {
  const folder = new Folder();
  const filter = (path) => !/leaderboard.(node_modules|dist|scores\.db)/.test(path);
  cpSync(join(ROOT, 'examples/leaderboard'), folder.root, { recursive: true, filter });
  const { scripts, dependencies, devDependencies } = JSON.parse(folder.read('package.json'));
  installPackage(
    folder,
    Object.keys({ ...dependencies, ...devDependencies }).filter((name) => name !== 'rcade'),
  );
  const PATH = join(ROOT, 'node_modules/.bin') + delimiter + folder.env.PATH;
  folder.env = { ...folder.env, PATH, NODE_ENV: undefined };
  const built = await folder.spawn('sh', ['-c', scripts.build]).done;
  expect(built.status, built.stderr).toBe(0);
  return async function start(PORT = '0') {
    const server = folder.spawn(process.execPath, ['dist/server/server.js'], { env: { ...folder.env, PORT } });
    const url = await until(
      () => /http:\S+/.exec(server.stdout)?.[0],
      () => server.stderr,
    );
    return Object.assign(server, { url });
  };
}

const boardOf = (page) =>
  page.$$eval('#board tr', (rows) => rows.map(({ cells }) => [cells[0].textContent, cells[1].textContent]));

test('a player gets on the board, their run can be watched, and every forgery of it is refused', async (context) => {
  const [page, start] = await Promise.all([openPage(context), example()]);
  const server = await start();
  const posts = [];
  page.on('request', (request) => request.method() === 'POST' && posts.push(request.postDataJSON()));
  await page.goto(server.url);
  await page.getByLabel('Your name').fill('<b>ada</b>');
  await page.click('.veil');
  await page.runs(120);
  await page.keyboard.down('ArrowLeft');
  const [, score] = await page.shows(/Your score is (\d+)/, '#message');
  await page.keyboard.up('ArrowLeft');
  await page.waitForSelector('#board tr');
  expect([Number(score) > 0, await boardOf(page), page.problems]).toEqual([true, [['<b>ada</b>', score]], []]);

  const [honest] = posts;
  expect(honest.replay).toMatch(/press,left/);
  // A forger has no use for hashes, which only say what the run leads to.
  const bare = honest.replay.replace(/.*,hash,.*\n/g, '');
  const post = (run) =>
    page.evaluate(
      async (body) => {
        const response = await fetch('runs', { method: 'POST', body: JSON.stringify(body) });
        return `${response.status} ${(await response.json()).error}`;
      },
      { ...honest, ...run },
    );
  for (const [forged, refusal] of [
    [{ replay: bare.replace('lives=3', 'lives=1000') }, /^422 .*the setting lives is 1000/],
    [{ replay: `${bare}5,,reseed,x9\n` }, /^422 .*cannot have this reseed row/],
    [{ replay: `${bare}0,,save,"{""bonus"":5}"\n` }, /^422 .*expected save data/],
    [{ replay: `${bare}9,1,save,"{""bonus"":5}"\n` }, /^422 .*cannot have this save row/],
    [{ replay: bare.replace(/,seed,.*/, ',seed,lucky') }, /^422 .*its seed is "lucky"/],
    [{ replay: bare.replace(',format,3', ',format,2') }, /^422 .*its format is 2/],
    [{ replay: bare.replace(/\d+,,end/, '2000000000,,end') }, /^422 .*2000000000 ticks, and the limit is 7200/],
    [{ replay: honest.replay.replace(/,hash,.*/, ',hash,h0000000000000000') }, /^422 .*hash mismatch/],
    [{ replay: bare.replace(/^[1-9].*\n/gm, '') }, /^422 the game is not over/],
    [{ replay: bare.replace(honest.day, '2001-01-01'), day: '2001-01-01' }, /^422 that day's board is not open/],
    [{ replay: 'x'.repeat(1_000_001) }, /^413/],
    [{ replay: 77 }, /^400/],
  ])
    expect(await post(forged)).toMatch(refusal);
  expect(await post({ score: 77_005 })).toMatch(/^201/);

  // The second game ends while the server is down. It is sent again, and the board has outlasted the restart.
  server.child.kill();
  await server.done;
  await page.getByLabel('Your name').fill('grace');
  await page.choose('start a new game');
  await page.shows(/could not take your run/, '#message');
  await start(new URL(server.url).port);
  await page.click('#retry');
  await until(async () => (await boardOf(page)).length > 1);
  expect((await boardOf(page)).sort()).toEqual([
    ['<b>ada</b>', score],
    ['grace', expect.any(String)],
  ]);

  const sent = posts.length;
  await page.locator('tr', { hasText: 'ada' }).getByRole('button').click();
  await page.shows(/The replay has ended/, '.ending');
  const [, ticks] = /(\d+),,end/.exec(honest.replay);
  expect([await page.tick(), await page.textContent('.rcade .error'), posts.length]).toEqual([Number(ticks), '', sent]);
});
