import { type Binding, rebind } from '../../inputs/keys.js';
import { type Row, sameRow } from '../../inputs/row.js';
import { CONTROLS, type Control, type Panel } from './controls.js';
import { Devices } from './devices.js';
import type { DeviceEvent } from './display.js';

export interface RouterOptions {
  now(): number;
  /** A press after a rewind is put into the recorded future, in place of cutting it. */
  readonly keepFuture?: boolean;
  /** The player's own bindings, which win over the cartridge's. */
  readonly keys?: readonly Binding[];
  /** There is nothing to quit to, as on a web page. */
  readonly endless?: boolean;
}

/** Decides what each thing that a player does is: a row for the table, a play control, or the taking over of a replay. */
export class Router {
  /** When the player last moved through time. Until they do, nothing that they press disturbs a replay. */
  travelledAt: number | undefined;
  readonly devices: Devices;
  readonly #panel: Panel;
  readonly #options: RouterOptions;
  readonly #heldControls = new Map<string, Control>();
  #pointer: string | undefined;
  #lastPoint: Row | undefined;

  constructor(panel: Panel, options: RouterOptions) {
    this.#panel = panel;
    this.#options = options;
    this.devices = new Devices(CONTROLS.filter(({ name }) => !options.endless || name !== 'quit'));
    this.rebind();
  }

  /** Takes up the bindings of the cartridge that is now running. */
  rebind(): void {
    const { ram, machine } = this.#panel.playback.run;
    this.devices.serve(machine, rebind(ram.rom, this.#options.keys ?? []), ram.rom.players);
  }

  hear(event: DeviceEvent): void {
    const { playback } = this.#panel;
    const tick = playback.clock.present;
    if (event.type === 'key') {
      this.#write(this.devices.keyboard.set(event, tick), event.down);
      this.#operate(event.key, event.down, this.devices.controlOf(event));
    } else if (event.type === 'control') {
      this.#operate(`button ${event.name}`, event.down, this.devices.controlOf(event));
    } else if (event.type === 'text' && this.devices.wants.typed) {
      for (const character of event.text) this.#type(character);
    } else if (event.type === 'point') {
      this.#pointer = `${event.x} ${event.y}`;
      this.#writePointer();
    } else if (event.type === 'blur') {
      this.#write(this.devices.keyboard.blur(tick), false);
      for (const id of [...this.#heldControls.keys()]) this.#operate(id, false);
    } else if (event.type === 'away') {
      playback.hold('away', event.away);
    } else if (event.type === 'quit') {
      this.#panel.quit();
    }
  }

  /** Adds rows that the player made at this time, by typing them into a followed file. */
  enter(rows: readonly Row[], time: number): void {
    const { playback } = this.#panel;
    const [first] = rows;
    if (first && time >= (this.travelledAt ?? Infinity) && this.#pressCuts)
      playback.takeOver(Math.max(first.tick, playback.tick));
    playback.ram.inputs.insert(rows);
  }

  /** Makes the table agree with the devices as they are now, from this tick on. */
  goLive(tick: number): void {
    const { inputs } = this.#panel.playback.ram;
    this.#lastPoint = undefined;
    this.#writePointer();
    inputs.insert(this.devices.keyboard.reconcile(inputs, tick));
  }

  get #pressCuts(): boolean {
    return this.#panel.playback.reviewing && !this.#options.keepFuture;
  }

  #write(rows: readonly Row[], isPress: boolean): 'took over' | undefined {
    const { playback } = this.#panel;
    if (rows.length === 0 || (playback.watching && this.travelledAt === undefined)) return undefined;
    if (!this.#pressCuts) {
      playback.watching = false;
      if (rows.some(({ value }) => this.devices.isClick(value))) this.#writePointer(true);
      playback.ram.inputs.insert(rows);
    } else if (isPress && !playback.rewinding) {
      playback.takeOver();
      return 'took over';
    }
    return undefined;
  }

  /** One character a tick, so that a game can tell keys from a whole line that `rcade listen` sends. */
  #type(character: string): void {
    const { ram, clock } = this.#panel.playback;
    let tick = clock.present;
    while (!this.#pressCuts && ram.inputs.at(tick).some(({ event }) => event === 'text')) tick++;
    const row: Row = { tick, player: 1, event: 'text', value: character };
    // Text is no held key, so taking over does not write it.
    if (this.#write([row], true) === 'took over') ram.inputs.insert(row);
  }

  /** At most one row a tick. Once a button has gone down, later moves wait for the next tick, so the click stays where it was made. */
  #writePointer(evenInReview = false): void {
    const { playback } = this.#panel;
    const { inputs } = playback.ram;
    const last = this.#lastPoint;
    if (
      this.#pointer === undefined ||
      this.#pointer === last?.value ||
      !this.devices.wants.pointer ||
      (playback.reviewing && !evenInReview)
    )
      return;
    const { present } = playback.clock;
    const clicked = inputs.at(present).some(({ event, value }) => event === 'press' && this.devices.isClick(value));
    this.#lastPoint = { tick: present + Number(clicked), player: 1, event: 'point', value: this.#pointer };
    if (last?.tick === this.#lastPoint.tick && inputs.at(last.tick).some((row) => sameRow(row, last)))
      inputs.delete(last);
    inputs.insert(this.#lastPoint);
  }

  #operate(id: string, down: boolean, control?: Control): void {
    const held = this.#heldControls.get(id);
    if (!down) {
      this.#heldControls.delete(id);
      held?.release?.(this.#panel);
    } else if (control && !held) {
      this.#heldControls.set(id, control);
      if (control.travels) this.travelledAt = this.#options.now();
      control.press(this.#panel);
    }
  }
}
