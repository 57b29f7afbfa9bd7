import { messageOf } from '../../../common/errors.js';
import { defaultSeed } from '../../../common/system/random.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { Replay } from '../../../inputs/replay.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { AnyRAM } from '../../core/ram.js';
import type { AnyROM } from '../../core/rom.js';
import { LocalSession, type Services } from '../../play/local-session.js';
import type { Entry } from '../../play/menu/page.js';
import { Preferences } from '../../play/menu/preferences.js';
import type { Progress } from '../../play/progress/progress.js';
import { HashedRun } from '../../replay/hashed-run.js';
import { machineFor } from '../../replay/start.js';
import { Autosave } from './autosave.js';
import { BrowserStore } from './browser-store.js';
import type { Dialog } from './dialog.js';
import { button, closeButton, create, setHidden, setText } from './dom.js';
import { Downloads } from './downloads.js';
import { pageExchange } from './file-exchange.js';
import { PageLoop } from './loop.js';
import { MenuDialog } from './menu.js';
import type { Setup, SoloGame } from './mounted.js';
import { pageProgress } from './progress.js';
import { readReplay } from './read-replay.js';
import { PageStorage } from './storage.js';
import { addTimeBar } from './time-bar.js';

/** A game that runs in an element, with its menu, savestates, replays and saved progress. Call `newGame` or `watch` to start it. */
export class LocalGame implements SoloGame {
  readonly loop: PageLoop;
  session: LocalSession | undefined;
  readonly #rom: AnyROM;
  readonly #options: Setup;
  readonly #progress: Progress;
  readonly #downloads: Downloads;
  readonly #storage: PageStorage;
  readonly #services: Services;
  readonly #problem: Dialog;
  readonly #autosave: Autosave | undefined;
  readonly #picker = Object.assign(create('input'), { type: 'file', accept: '.csv' });
  /** Offers what to do next, when the game or a replay has come to its end. */
  readonly #ending = Object.assign(create('div', 'chip ending'), { hidden: true });
  readonly #endingText = create('div');
  readonly #watchAgain = button('watch again', () => this.watch(this.#watched!));
  #watched: Replay | undefined;

  constructor(options: Setup) {
    const { rom, element, controls } = options;
    this.#rom = rom;
    this.#options = options;
    this.loop = new PageLoop(element, {
      ...options,
      crashButtons: () => [
        ...(this.session && controls.includes('replays') ? [button('save replay', () => this.#saveReplay())] : []),
        this.#newGameButton(),
      ],
      onCrash: () => {
        menu.hide();
        this.session?.keeper?.flush();
      },
      afterTurn: () => this.#afterTurn(),
    });
    const { view } = this.loop;
    const menu = new MenuDialog(view);
    const store = new BrowserStore(rom);
    this.#progress = pageProgress(rom, store, () => this.session?.keeper, view.signal);
    this.#downloads = new Downloads(view);
    this.#storage = new PageStorage(store, this.#downloads);
    const exchange = pageExchange(this.#downloads);
    this.#services = {
      ...this.loop.services,
      ...options.services,
      storage: this.#storage,
      preferences: new Preferences(store),
      progress: this.#progress,
      fileExchange: () => exchange,
      menuEntries: () => [...this.#ownEntries(), ...(options.entries ?? [])],
    };
    this.#problem = view.addDialog('problem');
    this.#ending.append(this.#endingText, create('div', 'row', this.#watchAgain, this.#newGameButton()));
    view.hud.append(this.#ending);
    if (controls.includes('savestates'))
      this.#autosave = new Autosave(rom, store, view, () => (this.loop.crash ? undefined : this.session));
    if (controls.length === 0) return;
    addTimeBar(view, controls);
    if (controls.includes('replays')) this.#addReplayControls();
  }

  get ram(): AnyRAM | undefined {
    return this.session?.run.ram;
  }

  newGame(): void {
    const { seed = defaultSeed(this.#rom), settings = {} } = this.#options;
    this.session?.keeper?.leave();
    const saveData = JSON.parse(this.#progress.current);
    this.#begin(new HashedRun(machineFor(this.#rom, { seed, settings, saveData, rows: [] })));
  }

  watch(replay: Replay): void {
    const run = new HashedRun(machineFor(this.#rom, replay), replay);
    this.session?.keeper?.leave();
    this.#begin(run, replay);
  }

  /** The whole run so far. After a crash, it goes just far enough to crash again. */
  replay(): Replay {
    const { run, furthest, ram } = this.session!.playback;
    const error = this.loop.crash?.error;
    return run.replay(error instanceof CartridgeError ? error.replayLength : ram.ended ? ram.ticks : furthest);
  }

  setPaused(isPaused: boolean): void {
    this.session?.playback.hold('pause', isPaused);
  }

  close(): void {
    this.loop.view.close();
  }

  #begin(run: HashedRun, watched?: Replay): void {
    if (!this.loop.crash) this.session?.playback.abandon();
    const options = { controls: this.#options.controls, watching: watched?.ticks, cannotQuit: true };
    this.session = new LocalSession(run, this.#services, options);
    this.#watched = watched;
    this.loop.start(this.session);
  }

  #ownEntries(): Entry[] {
    const { controls } = this.#options;
    const { abandoned } = this.#storage;
    const replays = [
      { label: 'save replay', act: () => this.#saveReplay() },
      { label: 'open replay', act: () => this.#picker.click() },
      ...(abandoned.length > 0 ? [{ label: 'save cut', act: () => this.#download('-cut', abandoned.pop()!) }] : []),
    ];
    const newGame = { label: 'new game', act: () => this.loop.guard(() => this.newGame()) };
    return controls.length === 0
      ? []
      : [...(controls.includes('replays') ? replays : []), ...(this.#autosave?.entries ?? []), newGame];
  }

  #newGameButton(): HTMLElement {
    return button('start a new game', () => this.loop.guard(() => this.newGame()), 'primary');
  }

  #afterTurn(): void {
    const { session } = this;
    if (!session) return;
    const { playback, run } = session;
    const mismatch = playback.watching && run.mismatch;
    if (mismatch) session.reportError(`By tick ${mismatch.firstBad} the run differs from the recorded one.`);
    else session.clearError();
    this.#offerEnding(session);
    this.#autosave?.update(session);
  }

  #offerEnding({ playback }: LocalSession): void {
    const { ram, watching, furthest } = playback;
    const isOver = ram.ended || (watching && ram.ticks >= furthest);
    if (!isOver && !this.#ending.hidden && this.#ending.matches(':focus-within')) this.loop.view.focus();
    setHidden(this.#ending, !isOver);
    if (!isOver) return;
    const advice = ram.ended ? '' : " Press one of the game's buttons to play on from here.";
    setText(this.#endingText, watching ? `The replay has ended.${advice}` : 'The game has ended.');
    setHidden(this.#watchAgain, !watching);
    // From now on, a press takes the replay over.
    if (watching) playback.noteTravel();
  }

  #addReplayControls(): void {
    const { root, signal } = this.loop.view;
    const picker = this.#picker;
    picker.onchange = () => this.#open(picker.files?.[0]).finally(() => Object.assign(picker, { value: '' }));
    const target = this.#options.ownsPage ? document.body : root;
    const onDrop = (event: DragEvent): void => {
      event.preventDefault();
      void this.#open(event.dataTransfer?.files[0]);
    };
    target.addEventListener('dragover', (event) => event.preventDefault(), { signal });
    target.addEventListener('drop', onDrop, { signal });
  }

  #saveReplay(): void {
    if (this.session) this.#download('', this.replay());
  }

  #download(suffix: string, replay: Replay): void {
    const summary = `${replay.ticks} ticks, hash ${replay.hashes.get(replay.ticks) ?? 'unknown'}`;
    this.#downloads.text(`${this.#rom.name}${suffix}.csv`, 'text/csv', formatReplay(replay), summary);
  }

  async #open(file: File | undefined): Promise<void> {
    if (!file) return;
    const problem = this.#problem;
    try {
      this.watch(readReplay(file.name, new Uint8Array(await file.arrayBuffer()), this.#rom));
      problem.close();
    } catch (error) {
      const close = closeButton(() => problem.close());
      problem.open(
        create('h2', '', 'This replay cannot be opened'),
        create('p', '', messageOf(error)),
        create('div', 'row', close),
      );
    }
    this.loop.view.focus();
  }
}
