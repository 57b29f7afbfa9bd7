import { box, type Explore, ROM, render } from 'rcade';

const screen = { width: 64, height: 40 };
const [YELLOW, CYAN, GREY] = [5, 8, 14];

// Whatever a tick changes is rolled back, so the game can be rewound and replayed wherever it keeps its state.
const hero = { sprite: 'hero', x: 10, y: 20, width: 5, height: 4, score: 0 };
const coin = { sprite: 'coin', x: 40, y: 20, width: 3, height: 3 };

export default ROM.init({
  name: 'template',
  // Players' progress is kept under this, so never change it.
  id: 'template-id',
  screen,
  sprites: {
    hero: render.makeSprite(['.ccc.', 'c_c_c', 'ccccc', 'c.c.c'], { lookup: { c: CYAN } }),
    coin: render.makeSprite(['.y.', 'yyy', '.y.'], { lookup: { y: YELLOW } }),
  },
  sounds: { coin: 'pulse step=60 e5 a5 -' },

  // This becomes `ram.objects`, which replays check and tests can read.
  startup: () => ({ hero, coin }),

  // Runs 60 times a second.
  custom(ram) {
    hero.x += (Number(ram.held.right) - Number(ram.held.left)) / 2;
    hero.y += (Number(ram.held.down) - Number(ram.held.up)) / 2;
    hero.x = Math.max(0, Math.min(screen.width - hero.width, hero.x));
    hero.y = Math.max(0, Math.min(screen.height - hero.height, hero.y));
    if (box.overlaps(hero, coin)) {
      hero.score += 1;
      ram.play('coin');
      coin.x = ram.rng.int(0, screen.width - coin.width);
      coin.y = ram.rng.int(8, screen.height - coin.height);
    }
  },

  draw(scene) {
    scene.text(`score ${hero.score}`, 1, 0, { color: GREY });
    scene.objects([hero, coin]);
  },
});

// `rcade explore .` plays the game by itself, and looks for crashes and for a way to each of these goals.
export const explore: Explore = {
  goals: { threeCoins: () => hero.score >= 3 },
};
