import { catchUserError, messageOf } from '../../common/errors.js';
import type { Binding } from '../../inputs/keys.js';
import type { Replay } from '../../inputs/replay.js';
import { Jukebox, type Speaker } from '../audio/jukebox.js';
import { TURBO } from '../core/clock.js';
import { render } from '../core/draw.js';
import type { Effect } from '../core/effects.js';
import type { AnyROM } from '../core/rom.js';
import { SPARE, until } from '../core/timeline.js';
import type { Bitmap } from '../render/raster/bitmap.js';
import { HashedRun } from '../replay/hashed-run.js';
import { factsOfRam, machineFor, startAlike } from '../replay/start.js';
import { runCommand } from './commands.js';
import { LOCAL_CONTROLS, type LocalActions } from './controls.js';
import { CONTROL_GROUPS, ControlDispatcher, controlsOf, type Offer } from './dispatcher.js';
import type { DeviceEvent, Frame } from './display.js';
import type { GameSession, HostServices } from './game-session.js';
import { Outbox } from './outbox.js';
import { Playback } from './playback.js';
import { LocalKeeper } from './progress/local-keeper.js';
import { Router, type RouterOptions } from './router.js';
import { Savestates } from './savestates.js';
import { Screen, type ScreenOptions } from './screen.js';
import { SessionMenu } from './session-menu.js';
import { describePlayback, travelOf } from './status.js';

/** The most seconds to spend on finishing a jump when the player quits. */
const MAX_FINAL_JUMP = 0.5;

/**
 * Each method that saves returns where it put the file.
 * Any of them may throw a UserError, which the player is shown.
 */
export interface Storage {
  /** If it returns undefined, the player is told nothing. */
  keepAbandoned(replay: Replay): string | undefined;
  saveSlot(slot: number, replay: Replay): string;
  loadSlot(slot: number, rom: AnyROM): Replay;
  /** If it returns undefined, it has told the player itself. */
  saveScreenshot(screen: Bitmap, rom: AnyROM): string | undefined;
}

export interface Services extends HostServices {
  readonly storage: Storage;
}

export interface LocalSessionOptions extends RouterOptions, Offer, Omit<ScreenOptions, 'now'> {
  /** The run stops on this tick. */
  readonly ticks?: number;
  /** To watch the replay that is in the run's table: its length in ticks. */
  readonly watching?: number;
  /** A file that describes the whole run, which is not the player's own until they press a button. */
  readonly script?: string;
  /** Seconds to stay after the end, for a late row or a rewind. */
  readonly linger?: number;
  /** Bindings that win over the cartridge's, and over those from the menu. */
  readonly keys?: readonly Binding[];
}

/** A game played on this machine, with pause, rewind and savestates. */
export class LocalSession implements GameSession, LocalActions {
  readonly playback: Playback;
  readonly router: Router;
  readonly keeper: LocalKeeper | undefined;
  readonly savestates = new Savestates(this);
  finished = false;
  speaker: Speaker | undefined;
  /** Seconds for which a late row may undo a tick. It is 0 unless a file is followed. */
  lateness = 0;
  readonly #services: Services;
  readonly #linger: number;
  readonly #maySeek: boolean;
  readonly #dispatcher: ControlDispatcher<LocalActions>;
  readonly #screen: Screen;
  readonly #menu: SessionMenu<LocalActions>;
  readonly #outbox: Outbox;
  #jukebox: Jukebox;
  #slot = 1;
  #script: string | undefined;
  #endedAt: number | undefined;

  constructor(run: HashedRun, services: Services, options: LocalSessionOptions = {}) {
    const { now, storage } = services;
    const { controls: groups = CONTROL_GROUPS } = options;
    this.#services = services;
    this.#maySeek = groups.includes('rewind');
    this.#linger = options.linger ?? 0;
    this.#script = options.script;
    this.keeper = services.progress && new LocalKeeper(services.progress, { now, notify: (text) => this.notify(text) });
    this.playback = new Playback(run, {
      now,
      limit: options.ticks ?? Infinity,
      watching: options.watching,
      onAbandon: (replay) =>
        this.attempt(() => this.#reportPlace('The timeline you left is kept in', storage.keepAbandoned(replay))),
      onLive: (tick) => {
        this.#outbox.playFrom(this.playback.furthest);
        this.router.goLive(tick);
      },
      onJump: (tick) => {
        this.keeper?.jumpedTo(tick);
        this.#jukebox.jumpTo(tick);
        this.#screen.stopGliding();
      },
    });
    this.#outbox = new Outbox(run.machine, {
      isOwn: () => !this.playback.watching && !this.#script,
      prepare: (effect, machine) => (this.keeper ? this.keeper.slots.prepare(effect, machine, true) : effect),
      perform: (effect) => this.#perform(effect),
    });
    this.#outbox.startAt(this.playback.furthest);
    this.router = new Router(this.playback, options, () => {
      this.#script = undefined;
      this.keeper?.follow(this.run.machine, this.playback.reviewing ? this.playback.tick : this.playback.furthest);
    });
    const { mapper } = this.router;
    const controls = controlsOf(LOCAL_CONTROLS, options, services);
    this.#dispatcher = new ControlDispatcher(controls, this, (key) => mapper.isTaken(key));
    this.#screen = new Screen(mapper, controls, { ...options, now });
    this.#jukebox = this.#jukeboxFor(run);
    this.#menu = new SessionMenu<LocalActions>(services, {
      target: this,
      controls,
      groups,
      mapper,
      keeper: this.keeper,
      keys: options.keys,
      rom: () => this.run.ram.rom,
      hear: (event) => this.#hearInGame(event),
      beep: (volume) => this.#jukebox.beep(volume),
      onToggle: (isOpen) => this.playback.hold('menu', isOpen),
    });
    // A replay that is continued may end with keys down.
    if (run.ram.ticks > 0 && !this.playback.reviewing) this.router.goLive(run.ram.ticks);
  }

  get run(): HashedRun {
    return this.playback.run;
  }

  get acceptsText(): boolean {
    return this.playback.furthest > this.playback.firstTick || this.playback.clock.paused;
  }

  get wait(): number | undefined {
    const { clock, run } = this.playback;
    return run.machine.timeline.isShortOf(clock.present) ? undefined : clock.wait;
  }

  get recordedTicks(): number | undefined {
    return this.playback.watching ? undefined : this.playback.furthest;
  }

  start(speaker: Speaker | undefined): void {
    this.speaker = speaker;
    // The game must not catch up on the time that it took to open the display.
    this.playback.clock.restart();
  }

  update(): boolean {
    const { clock } = this.playback;
    const { now } = this.#services;
    const start = now();
    this.#menu.update();
    this.#jukebox.volume = this.#menu.volume;
    this.router.update();
    this.#confirmTicks();
    this.#keepProgress();
    const arrived = this.#outbox.sendAfter(() => this.playback.update());
    this.savestates.check();
    if (arrived) {
      this.#watchForEnd();
      this.#jukebox.followMusic(!clock.paused && clock.speed === 1 && clock.present < clock.limit);
    }
    if (this.speaker) this.#jukebox.feed(this.speaker);
    this.run.advance(until(start + SPARE, now));
    this.keeper?.slots.queue.advance(start);
    return arrived;
  }

  frame(arrived: boolean): Frame | undefined {
    const [state, travel] = [describePlayback(this.playback), travelOf(this.playback)];
    const { view: menu, options } = this.#menu;
    return this.#screen.frame(arrived, {
      machine: this.run.machine,
      viewer: null,
      state,
      travel,
      unsaved: this.keeper?.unsaved,
      panel: [],
      menu,
      options,
    });
  }

  hear(event: DeviceEvent): void {
    this.#menu.hear(event);
  }

  /** Runs a line such as `/pause`. It throws a UserError if there is no such command. */
  command(line: string): void {
    this.playback.noteTravel();
    runCommand(this, line);
  }

  /** Goes on with another run, which may be of other code. */
  swap(run: HashedRun): void {
    this.keeper?.leave();
    this.playback.swap(run);
    this.#outbox.follow(run.machine);
    this.router.rebind();
    this.#menu.rebind();
    this.#jukebox = this.#jukeboxFor(run);
  }

  resume(open: () => { readonly run: HashedRun; readonly tick: number }): void {
    this.keeper?.leave();
    this.#outbox.startAt(this.playback.furthest);
    this.playback.abandon();
    const { run, tick } = open();
    this.#outbox.startAt(tick);
    if (run !== this.run) this.swap(run);
    this.playback.resumeAt(tick);
  }

  /** Replaces the run with a replay's. The snapshots from before the two differ are kept. */
  become(replay: Replay): void {
    const { ram } = this.run;
    this.keeper?.leave();
    this.#outbox.startAt(replay.ticks);
    if (startAlike(ram.rom, factsOfRam(ram), replay)) ram.inputs.replace(replay.rows);
    else this.swap(new HashedRun(machineFor(ram.rom, replay)));
  }

  /** Brings the RAM to the tick that the run ends on, and keeps any recorded future beyond it. */
  finish(): void {
    const { playback } = this;
    const { now } = this.#services;
    // A short jump, such as loading a savestate just before quitting, is completed. A long one stops where it is.
    for (const start = now(); playback.clock.jumping && now() - start < MAX_FINAL_JUMP; ) playback.update();
    if (!playback.clock.jumping) playback.ram.seek(playback.tick);
    this.run.machine.timeline.confirmed = Infinity;
    this.keeper?.finish();
    this.#outbox.send();
    // Sending the last effects may have queued another save.
    this.keeper?.flush();
    if (playback.reviewing && playback.ram.ticks < playback.furthest) playback.abandon();
    playback.run.noteHash();
  }

  notify(message: string, seconds?: number): void {
    this.show(message, seconds);
    this.#services.notify(message);
  }

  show(message: string, seconds?: number): void {
    this.#screen.show(message, seconds);
  }

  /** Shows an error until `clearError` is called, whatever notices follow, and passes it to the host. */
  reportError(message: string): void {
    this.#screen.error = message;
    this.#services.notify(message);
  }

  clearError(): void {
    this.#screen.error = '';
  }

  /** Runs work that play can do without, and tells the player if it fails. */
  attempt(work: () => void): void {
    catchUserError(work, (message) => this.notify(message));
  }

  get slot(): number {
    return this.#slot;
  }

  set slot(slot: number) {
    this.#slot = slot;
    this.show(`slot ${slot}`);
  }

  save(): void {
    let caution = '';
    const replay = this.savestates.take((problem) => {
      caution = `. It will open slowly, since ${problem}`;
    });
    this.notify(`Saved slot ${this.#slot} to ${this.#services.storage.saveSlot(this.#slot, replay)}${caution}`);
  }

  load(): void {
    this.savestates.open(`Slot ${this.#slot}`, this.#services.storage.loadSlot(this.#slot, this.playback.ram.rom));
    this.show(`Loaded slot ${this.#slot}`);
  }

  screenshot(): void {
    const { ram, tick } = this.playback;
    ram.seek(tick);
    this.#reportPlace('Saved a screenshot to', this.#services.storage.saveScreenshot(render.ram(ram), ram.rom));
  }

  get helping(): boolean {
    return this.#screen.helping;
  }

  toggleHelp(): void {
    this.#screen.helping = !this.#screen.helping;
    this.playback.hold('help', this.#screen.helping);
  }

  openMenu(): void {
    this.#menu.open();
  }

  fullscreen(): void {
    this.#services.toggleFullscreen();
  }

  quit(): void {
    this.finished = true;
  }

  #hearInGame(event: DeviceEvent): void {
    if (event.type === 'away') this.playback.hold('away', event.away);
    if (event.type === 'seek' && this.#maySeek) {
      this.playback.noteTravel();
      this.playback.jump(Math.min(event.tick, this.playback.furthest));
    }
    this.router.hear(event);
    this.#dispatcher.hear(event);
  }

  #perform(effect: Effect): void {
    if (effect.kind === 'event') this.#services.perform?.(effect);
    else if (effect.kind === 'save') this.keeper?.slots.save(effect);
    else void this.#loadGame(effect.slot);
  }

  async #loadGame(slot: string): Promise<void> {
    const { run } = this;
    const machine = await this.keeper?.slots.load(run.machine, slot);
    if (!machine || run !== this.run || this.finished) return;
    this.resume(() => ({ run: new HashedRun(machine), tick: machine.ram.ticks }));
    // The timeline that was left is kept, but the game asked for this, so the player needs no notice.
    this.show('');
  }

  #confirmTicks(): void {
    const { clock, ram, run } = this.playback;
    const lateTicks = Math.ceil(this.lateness * ram.rom.framerate);
    run.machine.timeline.confirmed = lateTicks > 0 ? Math.max(0, clock.present - lateTicks) : Infinity;
  }

  #keepProgress(): void {
    const { keeper, playback } = this;
    if (!keeper) return;
    keeper.lateness = this.lateness;
    if (playback.watching) keeper.standBy('A replay does not change your progress.');
    else if (this.#script)
      keeper.standBy(`${this.#script} sets how this run starts, so it is not saved until you press a button.`, true);
    else if (!playback.reviewing) keeper.follow(this.run.machine, playback.furthest);
    keeper.update();
  }

  #reportPlace(sentence: string, place: string | undefined): void {
    if (place !== undefined) this.notify(`${sentence} ${place}`);
  }

  #jukeboxFor({ machine }: HashedRun): Jukebox {
    const jukebox = new Jukebox(machine, () => this.playback.clock.speed >= TURBO);
    jukebox.ready.catch((error) => {
      if (jukebox === this.#jukebox) this.notify(messageOf(error));
    });
    return jukebox;
  }

  #watchForEnd(): void {
    const { ram, limit, watching, furthest, clock } = this.playback;
    if (ram.ticks >= limit) this.finished = true;
    const atEnd = ram.ended || (watching && ram.ticks >= furthest);
    // A player who has moved through a replay may want to go back again, so its end does not close it.
    if (!atEnd || clock.paused || (watching && this.playback.travelledAt !== undefined)) {
      this.#endedAt = undefined;
      return;
    }
    const now = this.#services.now();
    this.#endedAt ??= now;
    if (now - this.#endedAt >= this.#linger) this.finished = true;
  }
}
