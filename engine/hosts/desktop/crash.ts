import { setTimeout } from 'node:timers/promises';
import { catchUserError } from '../../../common/errors.js';
import { say } from '../../../common/node/say.js';
import { now } from '../../../common/system/time.js';
import { printableLines } from '../../../common/text.js';
import type { AnyROM } from '../../core/rom.js';
import type { DeviceEvent, Frame } from '../../play/display.js';
import { createBitmap } from '../../render/raster/bitmap.js';
import { WindowDisplay } from '../window/window.js';
import { asksForNewGame } from './session.js';

/** In milliseconds. */
const POLL_INTERVAL = 20;
/** Seconds in which buttons do nothing, since the player may still be pressing them for the game. */
const READING_TIME = 1;

/** Shows a message in a window, since a player has no terminal to read it in. Returns what they chose to do. */
export async function showCrash(rom: AnyROM, message: string): Promise<'new game' | 'quit'> {
  let choice: 'new game' | 'quit' | undefined;
  const opened = now();
  const hear = (event: DeviceEvent): void => {
    if (event.type === 'quit') choice ??= 'quit';
    if (event.type !== 'key' || !event.down || now() - opened < READING_TIME) return;
    if (asksForNewGame(event)) choice ??= 'new game';
    if (event.key === 'escape' || event.key === 'pad-select') choice ??= 'quit';
  };
  const display = catchUserError(
    () => new WindowDisplay(hear, rom),
    (reason) => say(`${rom.title} needs a window, but ${reason}.`),
  );
  if (!display) return 'quit';
  say(message);
  const frame: Frame = {
    screen: createBitmap(1, 1),
    palette: rom.palette,
    echo: [],
    panel: printableLines(`${rom.title} has stopped because of an error.\n\n${message}`),
    status: 'Press Enter for a new game, or Escape to quit.',
    unsaved: undefined,
    wants: { typed: false, pointer: false, sticks: [] },
    buttons: { game: [], controls: [], touch: [] },
  };
  while (!choice) {
    display.poll();
    display.draw(frame);
    await setTimeout(POLL_INTERVAL);
  }
  display.close();
  return choice;
}
