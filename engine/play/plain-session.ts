import { messageOf } from '../../common/errors.js';
import { Jukebox, type Speaker } from '../audio/jukebox.js';
import { Clock } from '../core/clock.js';
import type { Effect } from '../core/effects.js';
import type { Machine } from '../core/machine.js';
import type { DeviceEvent, Frame } from './display.js';
import type { HostServices, Playable } from './game-session.js';
import { InputMapper } from './input-mapper.js';
import { Outbox } from './outbox.js';
import { PlainScreen } from './plain-screen.js';
import { LocalKeeper } from './progress/local-keeper.js';
import type { Progress } from './progress/progress.js';

export interface PlainServices extends Pick<HostServices, 'now' | 'perform'> {
  readonly progress: Progress;
  /** The game has loaded a saved game. The host goes on with a new session for this machine. */
  onLoad(machine: Machine): void;
}

/**
 * A game that only runs forwards.
 * It has no controls and takes no hashes, so a page that uses it needs no code for either.
 */
export class PlainSession implements Playable {
  /** No letter is a control, so text never has to wait. */
  readonly acceptsText = true;
  readonly keeper: LocalKeeper;
  readonly #machine: Machine;
  readonly #now: () => number;
  readonly #clock: Clock;
  readonly #mapper: InputMapper;
  readonly #screen: PlainScreen;
  readonly #jukebox: Jukebox;
  readonly #outbox: Outbox;
  readonly #holds = { away: false, pause: false };
  #speaker: Speaker | undefined;

  constructor(machine: Machine, services: PlainServices) {
    const { ram, timeline } = machine;
    const { now, progress } = services;
    this.#machine = machine;
    this.#now = now;
    this.keeper = new LocalKeeper(progress, { now, notify: (text) => this.show(text) });
    this.keeper.follow(machine, ram.ticks);
    this.#outbox = new Outbox(machine, {
      isOwn: () => true,
      prepare: (effect) => this.keeper.slots.prepare(effect, machine, true),
      perform: (effect) => this.#perform(effect, services),
    });
    this.#clock = new Clock(ram, { now });
    this.#mapper = new InputMapper(machine, ram.rom.bindings, ram.rom.players);
    if (timeline.impliedRows.length > 0) ram.inputs.insert(this.#mapper.reconcile(timeline.impliedRows, ram.ticks));
    this.#screen = new PlainScreen(this.#mapper, now);
    this.#jukebox = new Jukebox(machine);
    this.#jukebox.ready.catch((error) => this.show(messageOf(error)));
  }

  start(speaker: Speaker | undefined): void {
    this.#speaker = speaker;
    this.#clock.restart();
  }

  hear(event: DeviceEvent): void {
    if (event.type === 'away') this.hold('away', event.away);
    this.#machine.ram.inputs.insert(this.#mapper.hear(event, this.#clock.present));
  }

  /** Time runs only while there is no reason to hold it. */
  hold(reason: 'away' | 'pause', isHolding: boolean): void {
    this.#holds[reason] = isHolding;
    this.#clock.paused = this.#holds.away || this.#holds.pause;
  }

  update(): boolean {
    const start = this.#now();
    this.#machine.ram.inputs.insert(this.#mapper.flush(this.#clock.present));
    this.keeper.update();
    const arrived = this.#outbox.sendAfter(() => this.#clock.update());
    if (arrived) this.#jukebox.followMusic(!this.#clock.paused);
    if (this.#speaker) this.#jukebox.feed(this.#speaker);
    this.keeper.slots.queue.advance(start);
    return arrived;
  }

  frame(arrived: boolean): Frame | undefined {
    const machine = this.#machine;
    return this.#screen.frame(arrived, {
      machine,
      viewer: null,
      state: `tick ${machine.ram.ticks}`,
      unsaved: this.keeper.unsaved,
      panel: [],
    });
  }

  show(message: string, seconds?: number): void {
    this.#screen.show(message, seconds);
  }

  #perform(effect: Effect, { perform, onLoad }: PlainServices): void {
    const { slots } = this.keeper;
    if (effect.kind === 'event') perform?.(effect);
    else if (effect.kind === 'save') slots.save(effect);
    else void slots.load(this.#machine, effect.slot, false).then((machine) => machine && onLoad(machine));
  }
}
