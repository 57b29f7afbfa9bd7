import { randomSeed } from '../../../common/system/random.js';
import { now } from '../../../common/system/time.js';
import { Machine } from '../../core/machine.js';
import type { AnyROM } from '../../core/rom.js';
import { PlainSession } from '../../play/plain-session.js';
import { BrowserStore } from './browser-store.js';
import { button } from './dom.js';
import { PageLoop } from './loop.js';
import { BUILT_PAGE, gameElement, refuseRoomLink, seedOfAddress } from './page.js';
import { pageProgress } from './progress.js';

/** The script of a page from `rcade build --controls none`. Its game never goes back in time, so it takes no snapshots. */
export function start(rom: AnyROM): void {
  let machine: Machine | undefined;
  let session: PlainSession | undefined;
  const newGame = (): void =>
    loop.guard(() => {
      session?.keeper.leave();
      machine = Machine.start(rom, {
        seed: seedOfAddress() ?? randomSeed(),
        saveData: JSON.parse(progress.current),
        history: false,
      });
      session = new PlainSession(machine, now, progress);
      loop.start(session);
    });
  const newGameButton = (): HTMLElement => button('start a new game', newGame, 'primary');
  const loop = new PageLoop(gameElement(), {
    ...BUILT_PAGE,
    crashButtons: () => [newGameButton()],
    onCrash: () => session?.keeper.flush(),
    afterTurn() {
      if (!machine?.ram.ended) return;
      machine = undefined;
      // It goes over the top of the picture, so that the game's last screen can still be read.
      const offer = loop.view.hud.appendChild(newGameButton());
      offer.addEventListener('click', () => {
        loop.view.focus();
        offer.remove();
      });
    },
  });
  const progress = pageProgress(rom, new BrowserStore(rom), () => session?.keeper, loop.view.signal);
  newGame();
  refuseRoomLink(loop.view);
}
