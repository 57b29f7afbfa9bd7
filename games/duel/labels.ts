import { render, type Scene } from 'rcade';
import { COLOR, screen } from './art.js';

/** A line in the small font, centred on `middle`. */
export function label(scene: Scene, text: string, y: number, color: number, middle = screen.width / 2): void {
  scene.text(text, middle - 2 * text.length, y, { color });
}

export function headline(scene: Scene, text: string, y: number, color: number): void {
  scene.text(text.toUpperCase(), screen.width / 2 - 3 * text.length, y, { color, font: render.fonts.plain });
}

export function panel(scene: Scene, x: number, y: number, width: number, height: number, border: number): void {
  scene.rect(x, y, width, height, { color: COLOR.paper });
  scene.rect(x, y, width, height, { color: border, fill: false });
}

export function blinkIsOn(ticks: number): boolean {
  return ticks % 60 < 42;
}
