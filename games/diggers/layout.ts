export interface Point {
  x: number;
  y: number;
}

export const screen = { width: 160, height: 80 };

/** The level lies between the status bar and the skill buttons, and uses the screen's coordinates. */
export const FIELD_TOP = 8;
export const FIELD_BOTTOM = 72;
export const WATERLINE = 68;
export const BUTTON_WIDTH = 32;
