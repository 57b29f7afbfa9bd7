import { render, type Scene } from 'rcade';
import { COLOR, screen } from './art.js';
import type { Duel } from './state.js';

/** A line in the small font, centred on `middle`. */
export function label(scene: Scene, text: string, y: number, color: number, middle = screen.width / 2): void {
  scene.text(text, middle - 2 * [...text].length, y, { color });
}

export function headline(scene: Scene, text: string, y: number, color: number): void {
  scene.text(text.toUpperCase(), screen.width / 2 - 3 * [...text].length, y, { color, font: render.fonts.plain });
}

export function panel(scene: Scene, x: number, y: number, width: number, height: number, border: number): void {
  scene.rect(x, y, width, height, { color: COLOR.paper });
  scene.rect(x, y, width, height, { color: border, fill: false });
}

export function blinkIsOn(ticks: number): boolean {
  return ticks % 60 < 42;
}

// biome-ignore format: a table
const CYRILLIC: Record<string, string> = {
  а: 'a', б: 'b', в: 'v', г: 'g', ґ: 'g', д: 'd', ђ: 'dj', е: 'e', ё: 'e', є: 'ye', ж: 'zh', з: 'z', и: 'i', і: 'i', ї: 'yi',
  й: 'y', ј: 'j', к: 'k', л: 'l', љ: 'lj', м: 'm', н: 'n', њ: 'nj', о: 'o', п: 'p', р: 'r', с: 's', т: 't', ћ: 'c', у: 'u',
  ў: 'w', ф: 'f', х: 'kh', ц: 'ts', ч: 'ch', џ: 'dz', ш: 'sh', щ: 'shch', ы: 'y', э: 'e', ю: 'yu', я: 'ya',
};

/**
 * The name that an online player has given, cut to a length. Without one, the engine calls them `Player 2`.
 * The fonts are Latin, so Cyrillic is spelled in Latin letters, and a name with nothing that they can draw counts as none.
 */
export function givenName(scene: Scene, seat: number, maxLength: number): string | undefined {
  const name = scene.names[seat - 1];
  if (!name || name === `Player ${seat}`) return undefined;
  const latin = name.normalize().replace(/[^ -~\p{Script=Latin}]/gu, (letter) => CYRILLIC[letter.toLowerCase()] ?? '');
  return [...latin.trim()].slice(0, maxLength).join('').trim() || undefined;
}

/** A spectator's keys do nothing, so they are not asked to press any. */
export function isWatching(scene: Scene, ram: Duel): boolean {
  return scene.viewer === null && !offersSeats(scene, ram);
}

/** Online, nobody at this screen can take an empty seat, and the room may not even have it. */
export function offersSeats(scene: Scene, ram: Duel): boolean {
  return !ram.objects.attendance?.online && scene.names.every((name) => name === null);
}
