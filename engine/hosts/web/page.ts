import type { PageView, ViewOptions } from './view.js';

/** How the game of a built page behaves. */
export const BUILT_PAGE: ViewOptions = { ownsPage: true, pauseOnBlur: true };

/** The element that holds a built page's game, which is the parent of the page's script. */
export function gameElement(): Element {
  return document.getElementById('rcade-script')!.parentElement!;
}

/** The seed that `?seed=` gives in the page's address. */
export function seedOfAddress(): string | undefined {
  return new URLSearchParams(location.search).get('seed') ?? undefined;
}

/** A page that was built without a relay may still be opened with a link to a room. */
export function refuseRoomLink(view: PageView): void {
  if (new URLSearchParams(location.search).has('room'))
    view.notify(
      'This link is for an online match, but this page was built without a relay, so it cannot play online.',
      30,
    );
}
