import { UserError } from '../../inputs/errors.js';
import { Keyboard } from '../../inputs/keyboard.js';
import type { Key } from '../../inputs/keys.js';
import type { Replay } from '../../inputs/replay.js';
import type { Row } from '../../inputs/row.js';
import { RAM } from '../core/ram.js';
import type { AnyROM } from '../core/rom.js';
import { resolveSettings } from '../core/settings.js';
import type { Bitmap } from '../render/bitmap.js';
import { render } from '../render/render.js';
import { runCommand } from './commands.js';
import { CONTROLS, type Control, type Panel } from './controls.js';
import { Deck } from './deck.js';
import { type Controller, type Frame, printable, printableLines } from './display.js';
import { ramFor } from './replay.js';
import { describeDebug, describeDeck, helpLines } from './status.js';
import { Take } from './take.js';

/** Seconds that a notice stays on the status line. */
const NOTICE_TIME = 4;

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

export interface SessionOptions {
  /** The run stops on this tick. */
  readonly ticks?: number;
  /** The length of the replay that the take holds, to watch it. */
  readonly watching?: number;
  /** A press after a rewind is put into the recorded future, in place of cutting it. */
  readonly keepFuture?: boolean;
  /** Seconds to stay after the end, for a late row or a rewind. */
  readonly linger?: number;
  readonly stats?: boolean;
}

/** One sitting at a game: it takes keys and commands, and gives frames. Any display can stand around it. */
export class Session implements Controller, Panel {
  readonly deck: Deck;
  /** The run is over, or the player has left it. */
  finished = false;
  readonly #services: Services;
  readonly #options: SessionOptions;
  #keyboard: Keyboard;
  readonly #heldControls = new Map<Key, Control>();
  #slot = 1;
  #helping = false;
  /** When the player last moved through time. Until they do, keys cannot disturb a replay. */
  #travelledAt: number | undefined;
  #endedAt: number | undefined;
  #notice = { text: '', until: 0 };
  #drawn:
    | { readonly take: Take; readonly revision: number; readonly screen: Bitmap; readonly echo: string[] }
    | undefined;

  constructor(take: Take, services: Services, options: SessionOptions = {}) {
    this.#services = services;
    this.#options = options;
    this.#keyboard = new Keyboard(take.ram.rom.bindings);
    this.deck = new Deck(take, {
      now: services.now,
      limit: options.ticks ?? Infinity,
      watching: options.watching,
      onAbandon: (replay) =>
        this.#attempt(() => this.notify(`The timeline you left is kept in ${services.storage.keepAbandoned(replay)}`)),
      onLive: (tick) => this.#matchKeys(tick),
    });
    // A replay that is continued may end with keys down.
    if (take.ram.ticks > 0 && !this.deck.reviewing) this.#matchKeys(take.ram.ticks);
  }

  /** Runs what is due. Returns whether the RAM is in the present. */
  update(): boolean {
    const arrived = this.deck.update();
    if (arrived) this.#watchForEnd();
    return arrived;
  }

  /** What to show. While the RAM is behind, the picture is the last one from the present. */
  frame(arrived: boolean): Frame | undefined {
    const { take, ram } = this.deck;
    const { revision, debug } = RAM.internals(ram).timeline;
    if (arrived && (this.#drawn?.take !== take || this.#drawn.revision !== revision)) {
      const start = this.#services.now();
      this.#drawn = { take, revision, screen: render.ram(ram), echo: printableLines(ram.echo) };
      debug.draw.add(1000 * (this.#services.now() - start));
    }
    if (!this.#drawn) return undefined;
    const isTaken = (key: Key): boolean => this.#keyboard.binds(key);
    const helpKey = CONTROLS[0]!.keys.find((key) => !isTaken(key));
    const aside = this.#services.now() < this.#notice.until ? this.#notice.text : helpKey ? `${helpKey} help` : '';
    return {
      screen: this.#drawn.screen,
      palette: ram.rom.palette,
      echo: this.#options.stats ? [...this.#drawn.echo, ...describeDebug(debug)] : this.#drawn.echo,
      status: printable(`${describeDeck(this.deck)}  ${aside}`),
      panel: this.#helping ? helpLines(ram.rom, isTaken).map(printable) : [],
    };
  }

  key(key: Key, down: boolean): void {
    if (this.#keyboard.binds(key)) this.#gameKey(key, down);
    else this.#controlKey(key, down);
  }

  blur(): void {
    for (const { key } of this.deck.ram.rom.bindings) this.#gameKey(key, false);
    for (const key of [...this.#heldControls.keys()]) this.#controlKey(key, false);
  }

  /** Runs a line such as `/pause`. Throws a UserError if it is no command. */
  command(line: string): void {
    this.#travelledAt = this.#services.now();
    runCommand(this, line);
  }

  /** Adds rows that the player made at this time by other means than the keys. */
  enter(rows: readonly Row[], time: number): void {
    const [first] = rows;
    if (first && time >= (this.#travelledAt ?? Infinity) && this.#pressCuts)
      this.deck.takeOver(Math.max(first.tick, this.deck.tick));
    this.deck.ram.inputs.insert(rows);
  }

  /** Goes on with another take, which may be of other code. */
  swap(take: Take): void {
    this.#keyboard = this.#keyboard.rebound(take.ram.rom.bindings);
    this.deck.swap(take);
  }

  /** Makes the run that of a replay. The states from before the two part are kept. */
  become(replay: Replay): void {
    const { rom, seed, settings, inputs } = this.deck.ram;
    const sameSettings = JSON.stringify(resolveSettings(rom, replay.settings)) === JSON.stringify(settings);
    if (replay.seed === seed && sameSettings) inputs.replace(replay.rows);
    else this.swap(new Take(ramFor(rom, replay)));
  }

  /** Brings the RAM to the tick that the run ends on, and keeps any recorded future beyond it. */
  finish(): void {
    const { deck } = this;
    if (!deck.clock.jumping) deck.ram.seek(deck.tick);
    if (deck.reviewing && deck.ram.ticks < deck.furthest) deck.abandon();
    deck.take.noteHash();
  }

  noteInputTime(seconds: number): void {
    RAM.internals(this.deck.ram).timeline.debug.input.add(1000 * seconds);
  }

  notify(message: string, seconds: number = NOTICE_TIME): void {
    this.show(message, seconds);
    this.#services.notify(message);
  }

  /** Puts a message on the status line only. */
  show(message: string, seconds: number = NOTICE_TIME): void {
    this.#notice = { text: message.split('\n')[0]!, until: this.#services.now() + seconds };
  }

  get slot(): number {
    return this.#slot;
  }

  set slot(slot: number) {
    this.#slot = slot;
    this.show(`slot ${slot}`);
  }

  save(): void {
    const { take, tick } = this.deck;
    if (take.ram.ticks === tick) take.noteHash();
    this.notify(`Saved slot ${this.#slot} to ${this.#services.storage.saveSlot(this.#slot, take.replay(tick))}`);
  }

  load(): void {
    const replay = this.#services.storage.loadSlot(this.#slot, this.deck.ram.rom);
    this.deck.abandon();
    this.become(replay);
    this.deck.resumeAt(replay.ticks);
    this.show(`Loaded slot ${this.#slot}`);
  }

  screenshot(): void {
    const { ram, tick } = this.deck;
    ram.seek(tick);
    this.notify(`Saved a screenshot to ${this.#services.storage.saveScreenshot(render.ram(ram), ram.rom)}`);
  }

  toggleHelp(): void {
    this.#helping = !this.#helping;
    this.deck.hold('help', this.#helping);
  }

  fullscreen(): void {
    this.#services.toggleFullscreen();
  }

  quit(): void {
    this.finished = true;
  }

  get #pressCuts(): boolean {
    return this.deck.reviewing && !this.#options.keepFuture;
  }

  #gameKey(key: Key, down: boolean): void {
    const { deck } = this;
    const rows = this.#keyboard.set(key, down, deck.clock.present);
    if (rows.length === 0 || (deck.watching && this.#travelledAt === undefined)) return;
    if (!this.#pressCuts) {
      deck.watching = false;
      deck.ram.inputs.insert(rows);
    } else if (down && !deck.rewinding) {
      deck.takeOver();
    }
  }

  #controlKey(key: Key, down: boolean): void {
    const held = this.#heldControls.get(key);
    if (!down) {
      this.#heldControls.delete(key);
      held?.release?.(this);
      return;
    }
    const control = held ? undefined : CONTROLS.find(({ keys }) => keys.includes(key));
    if (!control) return;
    this.#heldControls.set(key, control);
    if (control.travels) this.#travelledAt = this.#services.now();
    this.#attempt(() => (this.#helping && key === 'escape' ? this.toggleHelp() : control.press(this)));
  }

  #matchKeys(tick: number): void {
    const { inputs } = this.deck.ram;
    inputs.insert(this.#keyboard.reconcile(inputs, tick));
  }

  #watchForEnd(): void {
    const { ram, limit, watching, furthest, clock } = this.deck;
    if (ram.ticks >= limit) this.finished = true;
    const atEnd = ram.ended || (watching && ram.ticks >= furthest);
    // Whoever has been rewinding a replay is not done with it when it runs out.
    if (!atEnd || clock.paused || (watching && this.#travelledAt !== undefined)) {
      this.#endedAt = undefined;
      return;
    }
    const now = this.#services.now();
    this.#endedAt ??= now;
    if (now - this.#endedAt >= (this.#options.linger ?? 0)) this.finished = true;
  }

  #attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.notify(error.message);
    }
  }
}
