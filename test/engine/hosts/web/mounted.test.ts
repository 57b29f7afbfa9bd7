import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { openPage } from '../../../support/browser.js';
import { Folder } from '../../../support/folder.js';
import { walkerSource } from '../../../support/games.js';

const TEMPLATE = `<!doctype html><div style="width: 320px">{{game}}</div><script>
const heard = [];
addEventListener('rcade:score', ({ detail, game }) => heard.push({ detail, replay: game.replay() }));
</script>`;

test.for(['all', 'none'])(
  "with the controls %s, a template's script hears an event and gets its replay",
  async (controls, context) => {
    const extra = "if (ram.actions.up) { ram.emit('score', { points: 7 }); ram.end(); }";
    const folder = new Folder({ 'game.ts': walkerSource({ extra, fields: "seed: 'daily'," }), 'site.html': TEMPLATE });
    const building = folder.rcade(`build game.ts --template site.html --controls ${controls} --out game.html`);
    const [page] = await Promise.all([openPage(context, { timezoneId: 'Asia/Tokyo' }), building]);
    await page.clock.setFixedTime('2031-05-06T23:00:00Z');
    await page.goto(pathToFileURL(folder.path('game.html')).href);
    await page.runs(5);
    await page.keyboard.press('w');
    await page.getByRole('button', { name: 'start a new game' }).waitFor();
    const heard = await page.evaluate('heard');
    expect([heard.map(({ detail }) => detail), page.problems]).toEqual([[{ points: 7 }], []]);
    folder.write('run.csv', heard[0].replay);
    expect((await folder.rcade('verify run.csv --json')).json).toMatchObject({
      ok: true,
      ended: true,
      seed: '2031-05-06',
    });
  },
);
