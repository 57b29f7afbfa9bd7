import { UserError } from '../../common/errors.js';
import type { Replay } from '../../inputs/replay.js';
import { Jukebox, type Speaker } from '../audio/jukebox.js';
import { TURBO } from '../core/clock.js';
import { render } from '../core/draw.js';
import type { AnyROM } from '../core/rom.js';
import { resolveSettings } from '../core/settings.js';
import type { Bitmap } from '../render/bitmap.js';
import { HashedRun } from '../replay/hashed-run.js';
import { machineFor } from '../replay/load.js';
import { runCommand } from './commands.js';
import type { Panel } from './controls.js';
import type { DeviceEvent, Frame } from './display.js';
import { Playback } from './playback.js';
import { Router, type RouterOptions } from './router.js';
import { Screen, type ScreenOptions } from './screen.js';
import { describePlayback } from './status.js';

/** Each save returns where the thing was put. Any of these may throw a UserError, which the player is then told. */
export interface Storage {
  keepAbandoned(replay: Replay): string;
  saveSlot(slot: number, replay: Replay): string;
  loadSlot(slot: number, rom: AnyROM): Replay;
  saveScreenshot(screen: Bitmap, rom: AnyROM): string;
}

/** What a session asks of its host. */
export interface Services {
  readonly storage: Storage;
  now(): number;
  notify(message: string): void;
  toggleFullscreen(): void;
}

export interface SessionOptions extends Omit<RouterOptions & ScreenOptions, 'now'> {
  /** The run stops on this tick. */
  readonly ticks?: number;
  /** The length of the replay that the take holds, to watch it. */
  readonly watching?: number;
  /** Seconds to stay after the end, for a late row or a rewind. */
  readonly linger?: number;
}

/** One sitting at a game: it takes device events and commands, and gives frames and sound. Any display can stand around it. */
export class Session implements Panel {
  readonly playback: Playback;
  readonly router: Router;
  /** The run is over, or the player has left it. */
  finished = false;
  speaker: Speaker | undefined;
  readonly #services: Services;
  readonly #linger: number;
  readonly #screen: Screen;
  #jukebox: Jukebox;
  #slot = 1;
  #endedAt: number | undefined;

  constructor(run: HashedRun, services: Services, options: SessionOptions = {}) {
    const { now, storage } = services;
    this.#services = services;
    this.#linger = options.linger ?? 0;
    this.playback = new Playback(run, {
      now,
      limit: options.ticks ?? Infinity,
      watching: options.watching,
      onAbandon: (replay) =>
        this.attempt(() => this.notify(`The timeline you left is kept in ${storage.keepAbandoned(replay)}`)),
      onLive: (tick) => this.router.goLive(tick),
      onJump: (tick) => this.#jukebox.jumpTo(tick),
    });
    this.router = new Router(this, { ...options, now });
    this.#screen = new Screen(this.router.devices, { ...options, now });
    this.#jukebox = this.#jukeboxFor(run);
    // A replay that is continued may end with keys down.
    if (run.ram.ticks > 0 && !this.playback.reviewing) this.router.goLive(run.ram.ticks);
  }

  /** Runs what is due. Returns whether the RAM is in the present. */
  update(): boolean {
    const { clock } = this.playback;
    const arrived = this.playback.update();
    if (arrived) this.#watchForEnd();
    if (arrived) this.#jukebox.followMusic(!clock.paused && clock.speed === 1 && clock.present < clock.limit);
    if (this.speaker) this.#jukebox.feed(this.speaker);
    return arrived;
  }

  frame(arrived: boolean): Frame | undefined {
    return this.#screen.frame(arrived, {
      machine: this.playback.run.machine,
      viewer: null,
      state: describePlayback(this.playback),
      panel: [],
    });
  }

  hear(event: DeviceEvent): void {
    const closesHelp =
      this.#screen.helping && event.type === 'key' && event.key === 'escape' && !this.router.devices.isTaken('escape');
    if (closesHelp && event.down) this.toggleHelp();
    else this.attempt(() => this.router.hear(event));
  }

  /** Runs a line such as `/pause`. Throws a UserError if it is no command. */
  command(line: string): void {
    this.router.travelledAt = this.#services.now();
    runCommand(this, line);
  }

  /** Goes on with another take, which may be of other code. */
  swap(run: HashedRun): void {
    this.playback.swap(run);
    this.router.rebind();
    this.#jukebox = this.#jukeboxFor(run);
  }

  /** Makes the run that of a replay. The states from before the two part are kept. */
  become(replay: Replay): void {
    const { rom, seed, settings, inputs } = this.playback.ram;
    const sameSettings = JSON.stringify(resolveSettings(rom, replay.settings)) === JSON.stringify(settings);
    if (replay.seed === seed && sameSettings) inputs.replace(replay.rows);
    else this.swap(new HashedRun(machineFor(rom, replay)));
  }

  /** Brings the RAM to the tick that the run ends on, and keeps any recorded future beyond it. */
  finish(): void {
    const { playback } = this;
    if (!playback.clock.jumping) playback.ram.seek(playback.tick);
    if (playback.reviewing && playback.ram.ticks < playback.furthest) playback.abandon();
    playback.run.noteHash();
  }

  noteInputTime(seconds: number): void {
    this.playback.run.machine.timeline.debug.input.add(1000 * seconds);
  }

  notify(message: string, seconds?: number): void {
    this.show(message, seconds);
    this.#services.notify(message);
  }

  /** Puts a message on the status line only. */
  show(message: string, seconds?: number): void {
    this.#screen.show(message, seconds);
  }

  /** Runs work that play can do without, and tells the player if it fails. */
  attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.notify(error.message);
    }
  }

  get slot(): number {
    return this.#slot;
  }

  set slot(slot: number) {
    this.#slot = slot;
    this.show(`slot ${slot}`);
  }

  save(): void {
    const replay = this.playback.run.replay(this.playback.tick);
    this.notify(`Saved slot ${this.#slot} to ${this.#services.storage.saveSlot(this.#slot, replay)}`);
  }

  load(): void {
    const replay = this.#services.storage.loadSlot(this.#slot, this.playback.ram.rom);
    this.playback.abandon();
    this.become(replay);
    this.playback.resumeAt(replay.ticks);
    this.show(`Loaded slot ${this.#slot}`);
  }

  screenshot(): void {
    const { ram, tick } = this.playback;
    ram.seek(tick);
    this.notify(`Saved a screenshot to ${this.#services.storage.saveScreenshot(render.ram(ram), ram.rom)}`);
  }

  toggleHelp(): void {
    this.#screen.helping = !this.#screen.helping;
    this.playback.hold('help', this.#screen.helping);
  }

  fullscreen(): void {
    this.#services.toggleFullscreen();
  }

  quit(): void {
    this.finished = true;
  }

  #jukeboxFor({ machine }: HashedRun): Jukebox {
    return new Jukebox(machine, () => this.playback.clock.speed >= TURBO);
  }

  #watchForEnd(): void {
    const { ram, limit, watching, furthest, clock } = this.playback;
    if (ram.ticks >= limit) this.finished = true;
    const atEnd = ram.ended || (watching && ram.ticks >= furthest);
    // Whoever has been rewinding a replay is not done with it when it runs out.
    if (!atEnd || clock.paused || (watching && this.router.travelledAt !== undefined)) {
      this.#endedAt = undefined;
      return;
    }
    const now = this.#services.now();
    this.#endedAt ??= now;
    if (now - this.#endedAt >= this.#linger) this.finished = true;
  }
}
