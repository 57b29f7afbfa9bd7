import type { AnyROM } from '../../core/rom.js';
import type { ControlGroup } from '../../play/dispatcher.js';
import type { Mounted, Mounting } from './mounted.js';

/** The element that holds a built page's game, which is the parent of the page's script. */
export function gameElement(): Element {
  return document.getElementById('rcade-script')!.parentElement!;
}

/** How the game of a built page is mounted. */
export function builtPage(rom: AnyROM, controls: readonly ControlGroup[]): Mounting {
  const seed = new URLSearchParams(location.search).get('seed') ?? undefined;
  return { rom, element: gameElement(), controls, seed, ownsPage: true, pauseOnBlur: true };
}

/** A page that was built without a relay may still be opened with a link to a room. */
export function refuseRoomLink({ loop }: Mounted): void {
  if (new URLSearchParams(location.search).has('room'))
    loop.view.notify(
      'This link is for an online match, but this page was built without a relay, so it cannot play online.',
      30,
    );
}
