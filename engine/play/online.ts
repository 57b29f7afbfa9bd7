import { progressBar } from '../../common/text.js';
import { type Binding, rebind } from '../../inputs/keys.js';
import type { Row } from '../../inputs/row.js';
import { Jukebox, type Speaker } from '../audio/jukebox.js';
import type { AnyRAM } from '../core/ram.js';
import type { Match } from '../net/client/match.js';
import { LIMITS } from '../net/protocol.js';
import { CONTROLS } from './controls.js';
import { Devices } from './devices.js';
import type { DeviceEvent, Frame } from './display.js';
import { Screen, type ScreenOptions } from './screen.js';

/** Seconds behind the present past which the game is catching up: silently, and with progress shown. */
const FAR_BEHIND = 5;

export interface OnlineOptions extends ScreenOptions {
  readonly link: string;
  readonly keys?: readonly Binding[];
  /** There is nothing to quit to, as on a web page. */
  readonly endless?: boolean;
  notify(message: string): void;
  toggleFullscreen(): void;
  quit(): void;
}

/** One sitting at a match that has let this peer in. Time is everybody's, so no control moves through it. */
export class OnlineSession {
  speaker: Speaker | undefined;
  readonly screen: Screen;
  readonly #match: Match;
  readonly #ram: AnyRAM;
  readonly #options: OnlineOptions;
  readonly #devices: Devices;
  readonly #jukebox: Jukebox;
  #names: readonly (string | null)[] = [];
  #wasLive = false;
  #pointer: string | undefined;
  #pointerWritten: string | undefined;
  #typedOn = -1;

  constructor(match: Match, options: OnlineOptions) {
    const { ram, machine } = match.run!;
    this.#match = match;
    this.#ram = ram;
    this.#options = options;
    const offered = ['help', 'fullscreen', ...(options.endless ? [] : ['quit'])];
    this.#devices = new Devices(CONTROLS.filter(({ name = '' }) => offered.includes(name)));
    // There is one seat at this keyboard, so every key map serves it.
    this.#devices.serve(
      machine,
      rebind(ram.rom, options.keys ?? []).map((binding) => ({ ...binding, player: 1 })),
      1,
    );
    this.screen = new Screen(this.#devices, options);
    this.#jukebox = new Jukebox(machine, () => this.#isFarBehind);
  }

  hear(event: DeviceEvent): void {
    const { keyboard, wants } = this.#devices;
    const tick = this.#match.inputTick;
    const control = 'down' in event && event.down ? this.#devices.controlOf(event)?.name : undefined;
    if (control === 'help') this.screen.helping = !this.screen.helping;
    if (control === 'fullscreen') this.#options.toggleFullscreen();
    if (control === 'quit' || event.type === 'quit') this.#options.quit();
    if (event.type === 'key') {
      if (event.down && !this.#match.started && ['enter', 'pad-start', 'pad-a'].includes(event.key))
        this.#match.requestStart();
      this.#act(keyboard.set(event, tick));
    } else if (event.type === 'blur') {
      this.#act(keyboard.blur(tick));
    } else if (event.type === 'point') {
      this.#pointer = `${event.x} ${event.y}`;
    } else if (event.type === 'text' && wants.typed) {
      for (const value of [...event.text].slice(0, LIMITS.text)) {
        // One character a tick, as in local play, unless that would hold up the keys behind it for long.
        this.#typedOn = Math.max(tick, Math.min(this.#typedOn + 1, tick + 10));
        this.#act([{ tick: this.#typedOn, player: 1, event: 'text', value }]);
      }
    }
  }

  /** Returns whether the RAM is in the present. */
  update(): boolean {
    const match = this.#match;
    // A seat that has been away has had its keys released for it.
    if (match.live && !this.#wasLive) this.#act(this.#devices.keyboard.reconcile([], match.inputTick));
    this.#wasLive = match.live;
    this.#act([]);
    const arrived = match.update();
    if (arrived) this.#jukebox.followMusic(match.present > 0 && !match.ending);
    if (this.speaker) this.#jukebox.feed(this.speaker);
    this.#announceSeats();
    return arrived;
  }

  frame(arrived: boolean): Frame | undefined {
    const { seat, started } = this.#match;
    // A game that is too slow, or a newcomer, is shown as it goes, or nothing would be shown for long.
    const view = {
      machine: this.#match.run!.machine,
      viewer: seat || null,
      state: this.#describe(),
      panel: started ? [] : this.#lobbyLines(),
    };
    return this.screen.frame(arrived || this.#isFarBehind, view);
  }

  get #isFarBehind(): boolean {
    return !this.#ram.ended && this.#match.target - this.#ram.ticks > FAR_BEHIND * this.#ram.rom.framerate;
  }

  /** The pointer goes first, so that a click is where it was made. */
  #act(rows: readonly Row[]): void {
    const match = this.#match;
    if (match.started && this.#devices.wants.pointer && this.#pointer !== this.#pointerWritten) {
      this.#pointerWritten = this.#pointer;
      match.act({ tick: match.inputTick, event: 'point', value: this.#pointer! });
    }
    for (const row of rows) match.act(row);
  }

  #describe(): string {
    const { seat, live, started, ending, time, target } = this.#match;
    const { ticks, debug } = this.#ram;
    const figures = `ping ${Math.round(1000 * time.ping)} ms  rollback ${debug.rollbackDepth.last}`;
    const trouble = ending
      ? 'over'
      : started && !live
        ? 'connecting'
        : this.#isFarBehind
          ? `catching up ${progressBar(ticks / target, 10)}`
          : '';
    return [started ? `tick ${ticks}` : 'lobby', seat > 0 ? `seat ${seat}` : 'watching', trouble || figures].join('  ');
  }

  #lobbyLines(): string[] {
    const { seat, lobby, mayStart } = this.#match;
    const seats = lobby.names.map(
      (name, index) =>
        `  ${index + 1}  ${name === null ? '...' : nameOf(name, index)}${index + 1 === seat ? ' (you)' : ''}`,
    );
    const wait = `It starts when the seats are full, or when ${mayStart ? 'you press Enter' : 'the host says so'}.`;
    return [
      this.#ram.rom.name,
      '',
      ...seats,
      ...(lobby.spectators > 0 ? [`  and ${lobby.spectators} watching`] : []),
      '',
      wait,
      '',
      this.#options.link,
    ];
  }

  #announceSeats(): void {
    const { names } = this.#match.lobby;
    if (names === this.#names) return;
    names.forEach((name, index) => {
      const before = this.#names[index] ?? null;
      if ((name === null) === (before === null) || index + 1 === this.#match.seat) return;
      const message = `${nameOf(name ?? before!, index)} has ${name === null ? 'left' : 'taken'} seat ${index + 1}.`;
      this.screen.show(message);
      this.#options.notify(message);
    });
    this.#names = names;
  }
}

function nameOf(name: string, index: number): string {
  return name || `Player ${index + 1}`;
}
