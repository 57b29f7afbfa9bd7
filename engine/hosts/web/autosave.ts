import { catchUserError } from '../../../common/errors.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { Replay } from '../../../inputs/replay.js';
import { isSaveRow } from '../../../inputs/row.js';
import type { AnyROM } from '../../core/rom.js';
import type { LocalSession } from '../../play/local-session.js';
import type { Entry } from '../../play/menu/page.js';
import { replayOfCheckpoint } from '../../replay/saved-game.js';
import type { BrowserStore } from './browser-store.js';
import { button, create, setHidden } from './dom.js';
import { readReplay } from './read-replay.js';
import type { PageView } from './view.js';

const SLOT = 'slot 0';
const LABEL = 'continue where you left off';
/** In characters. A longer savestate is kept without its inputs, since many games may share the browser's storage. */
const MAX_LENGTH = 500_000;
/** Seconds of the player's own play after which the offer is only in the menu. */
const OFFER_TIME = 3;

/** The savestate that a page keeps by itself when it is hidden or closed, and the offer to go on from it at the next start. */
export class Autosave {
  readonly #rom: AnyROM;
  readonly #store: BrowserStore;
  readonly #session: () => LocalSession | undefined;
  readonly #offer: HTMLElement;
  /** What the last visit left. The menu offers it until it is taken, even after this visit has stored its own. */
  #left: string | undefined;

  /** `session` gives none after a crash, when the RAM is in the middle of a tick. */
  constructor(rom: AnyROM, store: BrowserStore, view: PageView, session: () => LocalSession | undefined) {
    const { signal } = view;
    this.#rom = rom;
    this.#store = store;
    this.#session = session;
    this.#left = catchUserError(() => store.read(SLOT)) || undefined;
    const take = (): void => {
      this.#take();
      view.focus();
    };
    this.#offer = view.hud.appendChild(create('div', 'chip ending offer', button(LABEL, take, 'primary')));
    setHidden(this.#offer, !this.#left);
    // A phone may discard a hidden page without another event.
    document.addEventListener('visibilitychange', () => document.hidden && this.#keep(), { signal });
    addEventListener('pagehide', () => this.#keep(), { signal });
    signal.addEventListener('abort', () => this.#keep());
  }

  get entries(): Entry[] {
    return this.#left ? [{ label: 'continue last game', act: () => this.#take() }] : [];
  }

  /** Call it after each turn. */
  update({ playback }: LocalSession): void {
    if (this.#offer.hidden) return;
    const since = firstInputOf(playback) ?? Infinity;
    const hasLoaded = playback.watching || playback.firstTick > 0;
    if (hasLoaded || playback.tick - since > OFFER_TIME * this.#rom.framerate) setHidden(this.#offer, true);
  }

  #take(): void {
    const [session, name] = [this.#session(), 'Your last game'];
    setHidden(this.#offer, true);
    session?.attempt(() => {
      session.savestates.open(name, readReplay(name, this.#left!, this.#rom, true));
      this.#left = undefined;
    });
  }

  /** A run that the player has not touched must not replace the one that they left. */
  #keep(): void {
    const session = this.#session();
    if (!session) return;
    const { playback } = session;
    if (playback.watching || playback.clock.jumping || firstInputOf(playback) === undefined) return;
    const text = playback.ram.ended ? '' : textOf(session.savestates.take());
    catchUserError(
      () => this.#store.update(SLOT, () => text),
      (problem) => session.notify(`This game cannot be continued once the page is closed. ${problem}`),
    );
  }
}

/** A moving mouse does not count. */
function firstInputOf({ ram }: LocalSession['playback']): number | undefined {
  for (const row of ram.inputs) if (!isSaveRow(row) && row.event !== 'point') return row.tick;
  return undefined;
}

function textOf(savestate: Replay): string {
  const { shortcut, origin } = savestate;
  const whole = formatReplay(savestate);
  return whole.length > MAX_LENGTH && shortcut
    ? formatReplay({ ...replayOfCheckpoint(shortcut.bytes), origin })
    : whole;
}
