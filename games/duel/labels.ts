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

/** The name that an online player has given, cut to a length. Without one, the engine calls them `Player 2`. */
export function givenName(scene: Scene, seat: number, maxLength: number): string | undefined {
  const name = scene.names[seat - 1];
  return name && name !== `Player ${seat}` ? [...name].slice(0, maxLength).join('').trim() : undefined;
}

/** Online, nobody at this screen can take an empty seat, and the room may not even have it. */
export function offersSeats(scene: Scene, ram: Duel): boolean {
  return !ram.objects.attendance?.online && scene.names.every((name) => name === null);
}
