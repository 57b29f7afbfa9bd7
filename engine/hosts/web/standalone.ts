import { messageOf } from '../../../common/errors.js';
import { randomSeed } from '../../../common/system/random.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { AnyROM } from '../../core/rom.js';
import { Session, type SessionOptions } from '../../play/session.js';
import { HashedRun } from '../../replay/hashed-run.js';
import { machineFor } from '../../replay/load.js';
import { addButton, element } from './dom.js';
import { PageLoop } from './loop.js';
import { downloadReplay, PageStorage, readReplay } from './storage.js';

/** The script of a page from `rcade build`, in which the engine itself runs. */
export function start(rom: AnyROM): void {
  new Page(rom);
}

class Page {
  readonly #rom: AnyROM;
  readonly #loop = new PageLoop({
    crashAdvice: '"save replay" keeps the run up to here.',
    afterTurn: () => this.#afterTurn(),
  });
  readonly #storage = new PageStorage();
  readonly #saveCut: HTMLButtonElement;
  #session: Session | undefined;

  constructor(rom: AnyROM) {
    this.#rom = rom;
    const button = (label: string, press: () => void): HTMLButtonElement =>
      Object.assign(addButton(element('nav'), label), { onclick: press });
    const picker = Object.assign(document.createElement('input'), { type: 'file', accept: '.csv' });
    picker.addEventListener('change', () =>
      this.#open(picker.files?.[0]).finally(() => Object.assign(picker, { value: '' })),
    );
    button('save replay', () => this.#saveReplay());
    button('open replay', () => picker.click());
    this.#saveCut = button('save cut', () => downloadReplay(`${rom.name}-cut.csv`, this.#storage.abandoned.pop()!));
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      void this.#open(event.dataTransfer?.files[0]);
    });
    const seed = new URLSearchParams(location.search).get('seed') ?? randomSeed();
    this.#loop.guard(() => this.#begin(new HashedRun(machineFor(rom, { seed, settings: {}, rows: [] }))));
  }

  #afterTurn(): void {
    this.#saveCut.hidden = this.#storage.abandoned.length === 0;
    const mismatch = this.#session?.playback.watching && this.#session.run.mismatch;
    if (mismatch) this.#session?.show(`By tick ${mismatch.firstBad} the run differs from the recorded one.`);
  }

  #begin(run: HashedRun, options: SessionOptions = {}): void {
    if (!this.#loop.crash) this.#session?.playback.abandon();
    this.#session = new Session(
      run,
      { ...this.#loop.services, storage: this.#storage },
      { ...options, cannotQuit: true },
    );
    this.#loop.start(this.#session);
  }

  #saveReplay(): void {
    const session = this.#session;
    if (!session) return;
    const { run, furthest, ram } = session.playback;
    const error = this.#loop.crash?.error;
    const replay = run.replay(error instanceof CartridgeError ? error.replayLength : ram.ended ? ram.ticks : furthest);
    downloadReplay(`${this.#rom.name}.csv`, formatReplay(replay));
    session.show(`Saved ${replay.ticks} ticks, hash ${replay.hashes.get(replay.ticks) ?? 'unknown'}`);
  }

  async #open(file: File | undefined): Promise<void> {
    if (!file) return;
    try {
      const replay = readReplay(file.name, new Uint8Array(await file.arrayBuffer()), this.#rom);
      this.#begin(new HashedRun(machineFor(this.#rom, replay), replay), { watching: replay.ticks });
    } catch (error) {
      this.#session?.show(messageOf(error), 10);
    }
  }
}
