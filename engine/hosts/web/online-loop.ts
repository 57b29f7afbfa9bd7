// What a page needs for as long as it talks to a relay.
import type { PageLoop } from './loop.js';

/** Seconds that a tab which has never had an answer keeps trying to reach the relay. */
export const FIRST_CONNECT_TIMEOUT = 3;
/** Milliseconds between two turns in a hidden tab, which gets no animation frames. */
const BACKGROUND_INTERVAL = 100;

/** A browser slows the timers of a hidden tab to one call a minute, but not the timers of its workers. */
export function keepTurning(loop: PageLoop): void {
  const source = `setInterval(() => postMessage(0), ${BACKGROUND_INTERVAL})`;
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  let frames = loop.frames;
  const onmessage = (): void => {
    if (loop.frames === frames) loop.turn();
    frames = loop.frames;
  };
  const worker = Object.assign(new Worker(url), { onmessage });
  loop.view.signal.addEventListener('abort', () => {
    worker.terminate();
    URL.revokeObjectURL(url);
  });
}
