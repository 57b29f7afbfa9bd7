import { ROM } from 'rcade';

const screen = { width: 96, height: 72 };
const BASKET = { width: 14, y: 66, speed: 1.5 };
const [YELLOW, RED, BROWN] = [5, 3, 13];

// It keeps no save data, so every player's run starts in the same way.
export default ROM.init({
  name: 'starfall',
  title: 'Starfall',
  id: 'rcade-starfall',
  seed: 'daily',
  screen,
  keybinds: { left: 'left', a: 'left', right: 'right', d: 'right' },
  // A game ends after two minutes, so the server knows how long an honest replay can be.
  settings: { lives: 3, maxTicks: 2 * 60 * 60 },
  sounds: { catch: 'step=50 e5 b5', miss: 'step=90 e3 c3' },
  startup: (ram) => ({
    x: screen.width / 2,
    stars: [{ x: screen.width / 2, y: 0 }],
    score: 0,
    lives: ram.settings.lives,
  }),
  custom(ram) {
    const { objects, held } = ram;
    const x = objects.x + BASKET.speed * (Number(held.right) - Number(held.left));
    objects.x = Math.max(BASKET.width / 2, Math.min(screen.width - BASKET.width / 2, x));
    if (ram.ticks % Math.max(20, 60 - objects.score) === 19)
      objects.stars.push({ x: ram.rng.int(4, screen.width - 4), y: 0 });
    for (const star of objects.stars) star.y += 0.6 + objects.score / 100;
    for (const star of objects.stars.filter(({ y }) => y >= BASKET.y)) {
      const isCaught = Math.abs(star.x - objects.x) <= BASKET.width / 2 + 1;
      if (isCaught) objects.score++;
      else objects.lives--;
      ram.play(isCaught ? 'catch' : 'miss');
    }
    objects.stars = objects.stars.filter(({ y }) => y < BASKET.y);
    if (objects.lives > 0 && ram.ticks + 1 < ram.settings.maxTicks) return;
    ram.emit('score', objects.score);
    ram.end();
  },
  draw(scene, { objects }) {
    for (const { x, y } of objects.stars) scene.circle(x, y, 1, { color: YELLOW });
    scene.rect(objects.x - BASKET.width / 2, BASKET.y, BASKET.width, 4, { color: BROWN });
    scene.text(objects.score, 2, 2);
    for (let life = 1; life <= objects.lives; life++) scene.rect(screen.width - 5 * life, 2, 3, 3, { color: RED });
  },
});
