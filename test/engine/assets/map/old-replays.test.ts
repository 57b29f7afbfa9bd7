import { expect, test } from 'vitest';
import { pngOf } from '../../../support/art.js';
import { Folder } from '../../../support/folder.js';
import { flipped, sheetTileset, tileLayer, tmx } from '../../../support/tiled.js';

/** Its state has all that has changed since format 2: a colourful tileset, a shifted layer and a flipped tile. */
const FILES = {
  'sheet.png': pngOf(160, 4, (x, y) => [x, 4 * y, 50, 255]),
  'one.tmx': tmx(sheetTileset() + tileLayer('a', [0, 0, 0, 0, flipped(2, 4)], 'offsety="3"')),
  'two.tmx': tmx(sheetTileset()),
  'game.ts': `import { box, ROM, render, tilemap } from 'rcade';
    import one from './one.tmx';
    import two from './two.tmx';
    const cells = box.tiles({ x: 0, y: 0, width: 8, height: 8 }, one.layers.a);
    export default ROM.init({
      name: 'maps',
      screen: { width: 8, height: 8 },
      palette: render.palette(one, two),
      startup: ({ rom }) => ({ x: 0, y: 0, width: 1, height: 1, one, two, cells, map: tilemap.copy(one.layers.a), palette: rom.palette }),
      custom({ objects }) {
        box.move(objects, 0, 2, objects.map);
        objects.below = box.tiles({ ...objects, height: 4 }, objects.map);
      },
    });`,
};

// An earlier release recorded this. Never update it.
const REPLAY = `tick,player,event,value
0,,format,1
0,,game,maps
0,,version,1
0,,seed,1
5,,hash,hdedada471d2e3a3d
5,,end,
`;

test('a replay of format 1 keeps its hashes, and a new run of the same game has others', async () => {
  const folder = new Folder({ ...FILES, 'old.csv': REPLAY, 'new.csv': REPLAY.replace('format,1', 'format,3') });
  const statusOf = async (name) => (await folder.rcade(`verify ${name} --game game.ts`)).status;
  expect([await statusOf('old.csv'), await statusOf('new.csv')]).toEqual([0, 1]);
});
