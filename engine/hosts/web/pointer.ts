import type { Key } from '../../../inputs/keys.js';
import { MOUSE_BUTTONS, type Send } from '../../play/display.js';
import { locate } from './locate.js';

/** The bit of `PointerEvent.buttons` for each of `MOUSE_BUTTONS`. */
const BUTTON_BITS = [1, 4, 2];
/** Pixels of scrolling that count as one step of the wheel. A trackpad sends many small amounts. */
const WHEEL_STEP = 40;
/** A click on the very edge of a pixel must not fall into the one before it. */
const ROUNDING = 1e-3;

/** `uses` says whether the game uses a direction of the wheel. If it does not, the wheel scrolls the page. */
export function listenToPointer(canvas: HTMLCanvasElement, send: Send, uses = (_: Key): boolean => true): void {
  let buttons = 0;
  let pointerId = 0;
  const hear = (event: PointerEvent): void => {
    // A second finger must not move or release the first.
    if (buttons !== 0 && event.pointerId !== pointerId) return;
    pointerId = event.pointerId;
    const place = locate(event, canvas, canvas);
    const [x, y] = [Math.floor(place.x + ROUNDING), Math.floor(place.y + ROUNDING)];
    if (event.type === 'pointerdown') canvas.setPointerCapture(pointerId);
    if (event.type !== 'pointercancel') send({ type: 'point', x, y });
    // A drag that began elsewhere presses nothing.
    if (buttons === 0 && event.type !== 'pointerdown') return;
    // A second button makes no pointerdown, only a move with another bit set.
    for (const [index, bit] of BUTTON_BITS.entries()) {
      if ((event.buttons ^ buttons) & bit)
        send({ type: 'key', key: MOUSE_BUTTONS[index]!, down: (event.buttons & bit) !== 0 });
    }
    buttons = event.buttons;
  };
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel', 'pointerleave'] as const)
    canvas.addEventListener(type, hear);
  canvas.oncontextmenu = (event) => event.preventDefault();

  let scrolled = 0;
  const onWheel = (event: WheelEvent): void => {
    const key = event.deltaY < 0 ? 'wheel-up' : 'wheel-down';
    // With Ctrl, the wheel zooms the page.
    if (event.ctrlKey || event.deltaY === 0 || !uses(key)) return;
    event.preventDefault();
    if (scrolled * event.deltaY < 0) scrolled = 0;
    scrolled += event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * WHEEL_STEP;
    if (Math.abs(scrolled) < WHEEL_STEP) return;
    scrolled = 0;
    for (const down of [true, false]) send({ type: 'key', key, down });
  };
  canvas.addEventListener('wheel', onWheel, { passive: false });
}
