import { UserError } from '../../../common/errors.js';
import { Machine } from '../../core/machine.js';
import { type AnyROM, ROM } from '../../core/rom.js';
import { bundledGames } from '../../loader/find.js';
import { fonts } from '../../render/text/built-in-fonts.js';
import { HashedRun } from '../../replay/hashed-run.js';
import type { DisplayOptions } from './displays.js';
import { playLocally } from './play-locally.js';
import { playerDataOf } from './player-data.js';

const [INK, YELLOW, GREY] = [1, 5, 14];
const LOGO_COLORS = [3, 4, 5, 6, 8];
/** How many games are in sight at once. The list scrolls. */
const ROWS = 6;

/** The menu is a cartridge itself, so it works in every display. */
export function menuOf(games: readonly string[]): AnyROM {
  return ROM.init({
    name: 'rcade',
    screen: { width: 64, height: 44 },
    // biome-ignore format: one line for each action
    keybinds: {
      up: 'up', w: 'up', 'wheel-up': 'up',
      down: 'down', s: 'down', 'wheel-down': 'down',
      enter: 'play', space: 'play', 'mouse-left': 'play',
    },
    startup: () => ({ chosen: 0, first: 0, pointed: -1 }),
    custom(ram) {
      const { objects, actions, pointer } = ram;
      const pointed = pointer.inside ? Math.floor((pointer.y - 8) / 6) : -1;
      const isOnGame = pointed >= 0 && pointed < Math.min(ROWS, games.length);
      if (isOnGame && pointed !== objects.pointed) objects.chosen = objects.first + pointed;
      objects.pointed = pointed;
      objects.chosen = (objects.chosen + games.length + Number(actions.down) - Number(actions.up)) % games.length;
      objects.first = Math.max(objects.chosen - ROWS + 1, Math.min(objects.first, objects.chosen));
      ram.echo = `Up and down to choose, Enter to play ${games[objects.chosen]}.`;
      if (actions.play) ram.end();
    },
    draw(scene, ram) {
      for (const [index, letter] of [...'rcade'].entries()) {
        scene.text(letter, 17 + 6 * index, -1, { font: fonts.plain, color: LOGO_COLORS[index] });
      }
      const { chosen, first } = ram.objects;
      for (const [row, game] of games.slice(first, first + ROWS).entries())
        scene.text(game, 20, 8 + 6 * row, { color: first + row === chosen ? INK : GREY });
      if (first > 0) scene.triangle(57, 12, 59, 10, 61, 12, { color: GREY });
      if (first + ROWS < games.length) scene.triangle(57, 40, 59, 42, 61, 40, { color: GREY });
      const y = 9 + 6 * (chosen - first);
      scene.triangle(14, y, 16, y + 2, 14, y + 4, { color: YELLOW });
    },
  });
}

/** Lets the player pick a bundled game. Returns it with the display to play it in, or undefined if they leave. */
export async function chooseGame(
  options: DisplayOptions,
): Promise<({ readonly game: string } & DisplayOptions) | undefined> {
  const games = [...bundledGames().keys()];
  const refusal = new UserError(
    `there is no display for a menu, so name a game: ${games.join(', ')}, or a cartridge's file.`,
  );
  const run = new HashedRun(Machine.start(menuOf(games)));
  const { ram } = run;
  const { display, json, port } = options;
  const playOptions = {
    display,
    json,
    port,
    mute: true,
    controls: ['fullscreen'] as const,
    unrecorded: true,
    withoutDisplay: refusal,
  };
  const outcome = await playLocally(run, playOptions, playerDataOf(ram.rom, true));
  if (!ram.ended) return undefined;
  return {
    game: games[ram.objects.chosen]!,
    display: outcome.display,
    port: outcome.url ? Number(new URL(outcome.url).port) : undefined,
  };
}
