import { defaultSeed } from '../../../common/system/random.js';
import { now } from '../../../common/system/time.js';
import type { Replay } from '../../../inputs/replay.js';
import { countsWithin } from '../../../inputs/row.js';
import { Machine } from '../../core/machine.js';
import type { AnyRAM } from '../../core/ram.js';
import { PlainSession } from '../../play/plain-session.js';
import type { Progress } from '../../play/progress/progress.js';
import { factsOfRam } from '../../replay/start.js';
import { BrowserStore } from './browser-store.js';
import { button } from './dom.js';
import { PageLoop } from './loop.js';
import type { Setup, SoloGame } from './mounted.js';
import { pageProgress } from './progress.js';

/** A game with no controls. It never goes back in time, so it takes no snapshots, and its replay has no hashes. */
export class PlainGame implements SoloGame {
  readonly loop: PageLoop;
  ram: AnyRAM | undefined;
  readonly #setup: Setup;
  readonly #progress: Progress;
  /** It goes over the top of the picture, so that the game's last screen can still be read. */
  readonly #offer = this.#newGameButton();
  #session: PlainSession | undefined;

  constructor(setup: Setup) {
    const { rom, element } = setup;
    this.#setup = setup;
    this.loop = new PageLoop(element, {
      ...setup,
      crashButtons: () => [this.#newGameButton()],
      onCrash: () => this.#session?.keeper.flush(),
      afterTurn: () => {
        if (this.ram?.ended && !this.#offer.isConnected) this.loop.view.hud.append(this.#offer);
      },
    });
    this.#offer.addEventListener('click', () => {
      this.loop.view.focus();
      this.#offer.remove();
    });
    this.#progress = pageProgress(rom, new BrowserStore(rom), () => this.#session?.keeper, this.loop.view.signal);
  }

  newGame(): void {
    const { rom, seed = defaultSeed(rom) } = this.#setup;
    this.#session?.keeper.leave();
    this.#play(Machine.start(rom, { seed, saveData: JSON.parse(this.#progress.current), history: false }));
  }

  replay(): Replay {
    const { inputs, ticks } = this.ram!;
    const rows = [...inputs].filter((row) => countsWithin(row, ticks));
    return { ...factsOfRam(this.ram!), rows, hashes: new Map(), ticks };
  }

  setPaused(isPaused: boolean): void {
    this.#session?.hold('pause', isPaused);
  }

  close(): void {
    this.loop.view.close();
  }

  #play(machine: Machine): void {
    const services = { ...this.#setup.services, now, progress: this.#progress };
    this.#session?.keeper.leave();
    this.ram = machine.ram;
    this.#session = new PlainSession(machine, { ...services, onLoad: (loaded) => this.#play(loaded) });
    this.loop.start(this.#session);
  }

  #newGameButton(): HTMLElement {
    return button('start a new game', () => this.loop.guard(() => this.newGame()), 'primary');
  }
}
