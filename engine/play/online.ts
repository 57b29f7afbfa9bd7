import { messageOf } from '../../common/errors.js';
import { progressBar } from '../../common/text.js';
import { type Binding, type Key, rebind } from '../../inputs/keys.js';
import type { Row } from '../../inputs/row.js';
import { Jukebox, type Speaker } from '../audio/jukebox.js';
import type { AnyRAM } from '../core/ram.js';
import type { Match } from '../net/client/match.js';
import { LIMITS } from '../net/protocol.js';
import type { HashedRun } from '../replay/hashed-run.js';
import { type BasicActions, ControlDispatcher, FULLSCREEN, HELP, QUIT } from './dispatcher.js';
import type { DeviceEvent, Frame } from './display.js';
import type { GameSession, HostServices } from './game-session.js';
import { InputMapper } from './input-mapper.js';
import { Screen, type ScreenOptions } from './screen.js';

/** Seconds behind the present past which the game is catching up: silently, and with progress shown. */
const FAR_BEHIND = 5;

/** In ticks. Text that queued for longer would hold up the keys behind it. */
const MAX_TYPING_DELAY = 10;
/** Rows a second for each stick, which keeps a moving stick's traffic low. */
const STICK_RATE = 20;
const START_KEYS: readonly Key[] = ['enter', 'pad-start', 'pad-a'];

export interface OnlineOptions extends ScreenOptions, HostServices {
  readonly link: string;
  readonly keys?: readonly Binding[];
  /** There is nothing to quit to, as on a web page. */
  readonly cannotQuit?: boolean;
  /** Called instead of leaving the match, when the player quits. */
  onQuit?(): void;
}

/** A match that the relay has let this peer into. Pause and rewind are disabled online, because all players share one clock. */
export class OnlineSession implements GameSession, BasicActions {
  readonly run: HashedRun;
  readonly acceptsText = true;
  speaker: Speaker | undefined;
  readonly #match: Match;
  readonly #ram: AnyRAM;
  readonly #options: OnlineOptions;
  readonly #mapper: InputMapper;
  readonly #dispatcher: ControlDispatcher<BasicActions>;
  readonly #screen: Screen;
  readonly #jukebox: Jukebox;
  #names: readonly (string | null)[] = [];
  #wasLive = false;

  constructor(match: Match, options: OnlineOptions) {
    this.run = match.run!;
    const { ram, machine } = this.run;
    this.#match = match;
    this.#ram = ram;
    this.#options = options;
    // This machine has one seat, so every key map controls that seat.
    const bindings = rebind(ram.rom, options.keys ?? []).map((binding) => ({ ...binding, player: 1 }));
    const stickInterval = Math.ceil(ram.rom.framerate / STICK_RATE);
    this.#mapper = new InputMapper(machine, bindings, 1, { maxTypingDelay: MAX_TYPING_DELAY, stickInterval });
    const controls = [HELP, FULLSCREEN, ...(options.cannotQuit ? [] : [QUIT])];
    this.#dispatcher = new ControlDispatcher(controls, this, (key) => this.#mapper.isTaken(key));
    this.#screen = new Screen(this.#mapper, controls, options);
    this.#jukebox = new Jukebox(machine, () => this.#isFarBehind);
    this.#jukebox.ready.catch((error) => this.notify(messageOf(error)));
  }

  get finished(): boolean {
    return this.#match.ending !== undefined;
  }

  get wait(): number | undefined {
    return this.run.machine.timeline.isShortOf(this.#match.target) ? undefined : this.#match.wait;
  }

  /** Only confirmed ticks are recorded, so that every peer's recording agrees. */
  get recordedTicks(): number {
    return Math.min(this.#match.confirmed, this.#match.target);
  }

  start(speaker: Speaker | undefined): void {
    this.speaker = speaker;
  }

  hear(event: DeviceEvent): void {
    const match = this.#match;
    if (event.type === 'key' && event.down && !match.started && START_KEYS.includes(event.key)) match.requestStart();
    if (event.type === 'text' && [...event.text].length > LIMITS.text) {
      this.show(`Online, at most ${LIMITS.text} characters can be entered at once.`);
      return;
    }
    this.#act(this.#mapper.hear(event, match.inputTick));
    this.#dispatcher.hear(event);
  }

  update(): boolean {
    const match = this.#match;
    // While a seat is away, the relay releases its keys and centres its sticks.
    if (match.live && !this.#wasLive) this.#act(this.#mapper.reconcile([], match.inputTick));
    this.#wasLive = match.live;
    this.#act(this.#mapper.flush(match.inputTick));
    const arrived = match.update();
    if (arrived) this.#jukebox.followMusic(match.present > 0 && !match.ending);
    if (this.speaker) this.#jukebox.feed(this.speaker);
    this.#announceSeats();
    return arrived;
  }

  finish(): void {
    this.#match.finish();
  }

  show(message: string, seconds?: number): void {
    this.#screen.show(message, seconds);
  }

  notify(message: string, seconds?: number): void {
    this.show(message, seconds);
    this.#options.notify(message);
  }

  get helping(): boolean {
    return this.#screen.helping;
  }

  toggleHelp(): void {
    this.#screen.helping = !this.#screen.helping;
  }

  fullscreen(): void {
    this.#options.toggleFullscreen();
  }

  quit(): void {
    if (this.#options.onQuit) this.#options.onQuit();
    else this.#match.stop({ ok: true });
  }

  frame(arrived: boolean): Frame | undefined {
    const { seat, started } = this.#match;
    // A game that is too slow, or a newcomer, is shown as it goes, or nothing would be shown for long.
    const view = {
      machine: this.run.machine,
      viewer: seat || null,
      state: this.#describe(),
      panel: started ? [] : this.#lobbyLines(),
    };
    return this.#screen.frame(arrived || this.#isFarBehind, view);
  }

  get #isFarBehind(): boolean {
    return !this.#ram.ended && this.#match.target - this.#ram.ticks > FAR_BEHIND * this.#ram.rom.framerate;
  }

  #act(rows: readonly Row[]): void {
    for (const row of rows) this.#match.act(row);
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
      this.notify(message);
    });
    this.#names = names;
  }
}

function nameOf(name: string, index: number): string {
  return name || `Player ${index + 1}`;
}
