import { messageOf } from '../../../common/errors.js';
import { randomSeed } from '../../../common/system/random.js';
import { now } from '../../../common/system/time.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { AnyROM } from '../../core/rom.js';
import type { DeviceEvent } from '../../play/display.js';
import { Session, type SessionOptions } from '../../play/session.js';
import { HashedRun } from '../../replay/hashed-run.js';
import { machineFor } from '../../replay/load.js';
import { addButton, element } from './dom.js';
import { downloadReplay, PageStorage, readReplay } from './storage.js';
import { PageDisplay } from './view.js';

/** The script of a page from `rcade build`, in which the engine itself runs. */
export function start(rom: AnyROM): void {
  new Page(rom).run();
}

class Page {
  readonly #rom: AnyROM;
  readonly #events: DeviceEvent[] = [];
  readonly #display = new PageDisplay((event) => this.#events.push(event));
  readonly #storage = new PageStorage();
  readonly #saveCut: HTMLButtonElement;
  #session: Session | undefined;
  #crash: { readonly replayLength?: number } | undefined;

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
    this.#guard(() => this.#begin(new HashedRun(machineFor(rom, { seed, settings: {}, rows: [] }))));
  }

  /** The clock works out what is due, so the speed is the same at any refresh rate. */
  readonly run = (): void => {
    requestAnimationFrame(this.run);
    this.#display.poll();
    this.#saveCut.hidden = this.#storage.abandoned.length === 0;
    const events = this.#events.splice(0);
    const session = this.#session;
    if (!session || this.#crash) return;
    this.#guard(() => {
      for (const event of events) session.hear(event);
      const frame = session.frame(session.update());
      if (frame) this.#display.draw(frame);
      const { mismatch } = session.playback.run;
      if (mismatch !== undefined && session.playback.watching)
        session.show(`By tick ${mismatch} the run differs from the recorded one.`);
    });
  };

  #begin(run: HashedRun, options: SessionOptions = {}): void {
    const services = {
      storage: this.#storage,
      now,
      notify: () => {},
      toggleFullscreen: () => this.#display.toggleFullscreen(),
    };
    if (!this.#crash) this.#session?.playback.abandon();
    this.#session = Object.assign(new Session(run, services, { ...options, endless: true }), {
      speaker: this.#display.speaker,
    });
    this.#crash = undefined;
    // No frame runs in a hidden tab, so this cannot wait in the queue.
    document.onvisibilitychange = () => this.#session?.playback.hold('away', document.hidden);
  }

  #saveReplay(): void {
    const session = this.#session;
    if (!session) return;
    const { run, furthest, ram } = session.playback;
    const replay = run.replay(this.#crash?.replayLength ?? (ram.ended ? ram.ticks : furthest));
    downloadReplay(`${this.#rom.name}.csv`, formatReplay(replay));
    session.show(`Saved ${replay.ticks} ticks, hash ${replay.hashes.get(replay.ticks) ?? 'unknown'}`);
  }

  async #open(file: File | undefined): Promise<void> {
    if (!file) return;
    try {
      const replay = readReplay(file.name, new Uint8Array(await file.arrayBuffer()), this.#rom);
      this.#begin(new HashedRun(machineFor(this.#rom, replay), replay.hashes), { watching: replay.ticks });
    } catch (error) {
      this.#session?.show(messageOf(error), 10);
    }
  }

  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#crash = error instanceof CartridgeError ? error : {};
      this.#display.showPanel(`${messageOf(error)}\n\n"save replay" keeps the run up to here.`);
      console.error(error);
    }
  }
}
