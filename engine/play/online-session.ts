import { messageOf } from '../../common/errors.js';
import { printable, progressBar } from '../../common/text.js';
import type { Binding, Key } from '../../inputs/keys.js';
import type { Row } from '../../inputs/row.js';
import { Jukebox, type Speaker } from '../audio/jukebox.js';
import type { AnyRAM } from '../core/ram.js';
import type { Match } from '../net/client/match.js';
import { LIMITS, type Lobby } from '../net/protocol.js';
import type { HashedRun } from '../replay/hashed-run.js';
import {
  type BasicActions,
  CONTROL_GROUPS,
  ControlDispatcher,
  controlsOf,
  FULLSCREEN,
  HELP,
  type Offer,
  QUIT,
} from './dispatcher.js';
import type { DeviceEvent, Frame, Wants } from './display.js';
import type { GameSession, HostServices } from './game-session.js';
import { InputMapper } from './input-mapper.js';
import { confirmation, type Entry } from './menu/page.js';
import {
  describeSeatChange,
  type LobbyText,
  lobbyText,
  OUTDATED,
  plainLobby,
  SEATS_ARE_FULL,
  type SeatView,
  seatActionOf,
  viewSeats,
} from './online-lobby.js';
import { NameEntry } from './online-name.js';
import { Outbox } from './outbox.js';
import { OnlineKeeper } from './progress/online-keeper.js';
import { Screen, type ScreenOptions } from './screen.js';
import { SessionMenu } from './session-menu.js';

/** A game that is more seconds behind than this catches up without sound, and shows its progress. */
const FAR_BEHIND = 5;
/** Seconds that an important notice stays. */
const LONG_NOTICE = 10;
/** In ticks. Text that queued for longer would hold up the keys behind it. */
const MAX_TYPING_DELAY = 10;
/** Rows a second for each stick, which keeps a moving stick's traffic low. */
const STICK_RATE = 20;
const START_KEYS: readonly Key[] = ['enter', 'pad-start', 'pad-a'];
const NO_INPUT: Wants = { typed: false, pointer: false, sticks: [] };
const HOW_TO_GIVE_A_NAME = 'To give your name, join with --name. It is remembered.';

export interface OnlineOptions extends ScreenOptions, HostServices, Offer {
  readonly link: string;
  readonly keys?: readonly Binding[];
  /** Arranges the lobby's text for the display. A page that draws a lobby of its own returns no lines. */
  layOutLobby?(text: LobbyText): string[];
  /** Called when the player has typed a name into the text lobby. */
  onRename?(name: string): void;
  /** Called instead of leaving the match, when the player quits. */
  onQuit?(): void;
}

/**
 * A match that the relay has let this peer into.
 * Pause and rewind are disabled online, because all players share one clock.
 */
export class OnlineSession implements GameSession, BasicActions {
  /** It is replaced when the match goes on from a checkpoint. */
  run: HashedRun;
  readonly acceptsText = true;
  readonly keeper: OnlineKeeper | undefined;
  speaker: Speaker | undefined;
  readonly #match: Match;
  readonly #options: OnlineOptions;
  readonly #mapper: InputMapper;
  readonly #dispatcher: ControlDispatcher<BasicActions>;
  readonly #screen: Screen;
  readonly #menu: SessionMenu;
  #jukebox: Jukebox;
  readonly #nameEntry: NameEntry;
  #outbox: Outbox;
  #lobby: Lobby | undefined;
  #seats: readonly SeatView[] = [];
  #wasLive = false;
  #drawnTick = 0;
  /** The ticks before this one were confirmed before this peer arrived, or before its page was reloaded. */
  #arrivedAt: number | undefined;

  constructor(match: Match, options: OnlineOptions) {
    this.run = match.run!;
    const { ram, machine } = this.run;
    this.#match = match;
    this.#options = options;
    const stickInterval = Math.ceil(ram.rom.framerate / STICK_RATE);
    this.#mapper = new InputMapper(machine, ram.rom.bindings, 1, { maxTypingDelay: MAX_TYPING_DELAY, stickInterval });
    const controls = controlsOf([HELP, FULLSCREEN, QUIT], options, options);
    const isTaken = (key: Key): boolean => this.#mapper.isTaken(key) || (!match.started && START_KEYS.includes(key));
    this.#dispatcher = new ControlDispatcher(controls, this, isTaken);
    this.#screen = new Screen(this.#mapper, controls, options);
    const { progress, now } = options;
    this.keeper = progress && new OnlineKeeper(match, progress, { now, notify: (text) => this.notify(text) });
    this.#outbox = this.#newOutbox();
    this.#nameEntry = new NameEntry(match, (name) => options.onRename?.(name));
    this.#jukebox = new Jukebox(machine, () => this.#isFarBehind);
    this.#jukebox.ready.catch((error) => this.notify(messageOf(error)));
    const menuEntries = (): readonly Entry[] => [...this.#seatEntries(), ...(options.menuEntries?.() ?? [])];
    this.#menu = new SessionMenu<BasicActions>(
      { ...options, menuEntries },
      {
        target: this,
        controls,
        groups: options.controls ?? CONTROL_GROUPS,
        mapper: this.#mapper,
        keeper: this.keeper,
        keys: options.keys,
        rom: () => ram.rom,
        hear: (event) => this.#hearInGame(event),
        beep: (volume) => this.#jukebox.beep(volume),
      },
    );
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

  /** Phrases for whatever is holding this peer or another player up. */
  get trouble(): string[] {
    const { isConnected, seat, target } = this.#match;
    if (!isConnected) return ['reconnecting'];
    const { firstTick } = this.run.machine.timeline;
    const share = (this.#ram.ticks - firstTick) / (target - firstTick);
    if (this.#isFarBehind) return [`catching up ${progressBar(share, 10)}`];
    const away = this.#seats.filter((view) => view.status === 'reconnecting' && view.seat !== seat);
    return away.map(({ name }) => printable(`${name} is reconnecting`));
  }

  start(speaker: Speaker | undefined): void {
    this.speaker = speaker;
  }

  hear(event: DeviceEvent): void {
    this.#menu.hear(event);
  }

  update(): boolean {
    const match = this.#match;
    const start = this.#options.now();
    this.#followRun();
    this.#menu.update();
    this.#jukebox.volume = this.#menu.volume;
    // A leave row may have released keys that are still down, or an earlier client may have left some pressed.
    if (match.live && !this.#wasLive) this.#act(this.#mapper.reconcile(this.#ownRows(), match.inputTick));
    this.#wasLive = match.live;
    this.#act(this.#mapper.flush(match.inputTick));
    if (match.live) this.#arrivedAt ??= match.confirmed;
    const arrived = this.#outbox.sendAfter(() => match.update());
    // A match that has ended takes in no more rows until it is finished.
    if (!match.ending) this.keeper?.update();
    if (arrived) this.#jukebox.followMusic(match.present > 0 && !match.ending);
    if (this.speaker) this.#jukebox.feed(this.speaker);
    this.#announceSeats();
    this.keeper?.slots.queue.advance(start);
    return arrived;
  }

  finish(): void {
    this.#followRun();
    this.#outbox.sendAfter(() => this.#match.finish());
    this.keeper?.finish();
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

  openMenu(): void {
    this.#menu.open();
  }

  fullscreen(): void {
    this.#options.toggleFullscreen();
  }

  quit(): void {
    if (this.#options.onQuit) this.#options.onQuit();
    else this.#match.stop({ ok: true });
  }

  frame(arrived: boolean): Frame | undefined {
    const view = {
      machine: this.run.machine,
      viewer: this.#match.seat || null,
      names: this.#seats.map(({ name, status }) => (status === 'left' ? null : name)),
      state: this.#describe(),
      unsaved: this.keeper?.unsaved,
      panel: this.#lobbyPanel(),
      menu: this.#menu.view,
      options: this.#menu.options,
    };
    // A slow device may never catch up. So a game that is behind is drawn too, once it is past its last picture.
    const isDrawn = arrived || this.#ram.ticks > this.#drawnTick;
    if (isDrawn) this.#drawnTick = this.#ram.ticks;
    const frame = this.#screen.frame(isDrawn, view);
    if (!frame) return undefined;
    if (view.panel.length > 0 && !this.#match.isPublic) return { ...frame, link: this.#options.link };
    return this.#match.seat > 0 ? frame : { ...frame, wants: NO_INPUT, buttons: { ...frame.buttons, touch: [] } };
  }

  /** What the host can do about the other players. */
  #seatEntries(): Entry[] {
    return this.#seats.flatMap((view) => {
      const label = seatActionOf(this.#match, view);
      const note = label === 'remove' ? 'They cannot come back.' : 'They can come back only if a seat is free.';
      const free = (): void => this.#match.freeSeat(view.seat);
      return label ? { label, value: view.name!, page: confirmation(view.name!, note, label, free) } : [];
    });
  }

  get #ram(): AnyRAM {
    return this.run.ram;
  }

  #followRun(): void {
    if (this.run === this.#match.run) return;
    this.run = this.#match.run!;
    const { machine } = this.run;
    this.#mapper.rebind(machine, machine.ram.rom.bindings, 1);
    this.#menu.rebind();
    this.#jukebox = new Jukebox(machine, () => this.#isFarBehind);
    // The first jukebox has reported any faulty sound.
    this.#jukebox.ready.catch(() => {});
    this.#outbox = this.#newOutbox();
    [this.#arrivedAt, this.#wasLive] = [undefined, false];
  }

  #newOutbox(): Outbox {
    const { machine } = this.run;
    return new Outbox(machine, {
      isOwn: (tick) => this.#match.seat > 0 && tick >= (this.#arrivedAt ?? Infinity),
      prepare: (effect) => (this.keeper ? this.keeper.slots.prepare(effect, machine, false) : effect),
      perform: (effect) => {
        if (effect.kind === 'event') this.#options.perform?.(effect);
        else if (effect.kind === 'save') this.keeper?.slots.save(effect);
      },
    });
  }

  get #isFarBehind(): boolean {
    return !this.#ram.ended && this.#match.target - this.#ram.ticks > FAR_BEHIND * this.#ram.rom.framerate;
  }

  #hearInGame(event: DeviceEvent): void {
    const match = this.#match;
    if (this.#nameEntry.hear(event)) return;
    if (event.type === 'key' && event.down && !match.started && START_KEYS.includes(event.key)) match.requestStart();
    if (event.type === 'text' && [...event.text].length > LIMITS.text) {
      this.show(`Online, at most ${LIMITS.text} characters can be entered at once.`);
      return;
    }
    this.#act(this.#mapper.hear(event, match.inputTick));
    this.#dispatcher.hear(event);
  }

  #act(rows: readonly Row[]): void {
    for (const row of rows) this.#match.act(row);
  }

  /** This seat's rows as the mapper knows them, which is as those of player 1. */
  #ownRows(): Row[] {
    const { impliedRows, inputs } = this.run.machine.timeline;
    return [...impliedRows, ...inputs]
      .filter((row) => row.player === this.#match.seat)
      .map((row) => ({ ...row, player: 1 }));
  }

  #describe(): string {
    const { seat, started, lobby, ending, isConnected, live, ping, direct } = this.#match;
    const path = direct ? `  path ${direct.path}` : '';
    const figures = `ping ${Math.round(1000 * ping)} ms${path}  rollback ${this.#ram.debug.rollbackDepth.last}`;
    return [
      started ? `tick ${this.#ram.ticks}` : 'lobby',
      seat > 0 ? `seat ${seat}` : 'watching',
      ...(isConnected && (live || !started) && !ending ? [figures] : []),
      ...(ending ? ['over'] : this.trouble),
      ...(started && lobby.spectators.length > 0 ? [`spectators ${lobby.spectators.length}`] : []),
    ].join('  ');
  }

  #lobbyPanel(): string[] {
    const { link, layOutLobby = plainLobby } = this.#options;
    return this.#match.started
      ? []
      : layOutLobby(lobbyText(this.#match, this.#ram.rom.title, link, this.#nameEntry.prompt));
  }

  #announceSeats(): void {
    const match = this.#match;
    if (match.lobby === this.#lobby) return;
    const seats = viewSeats(match);
    for (const view of seats) {
      const message = view.seat !== match.seat && describeSeatChange(this.#seats[view.seat - 1], view);
      // A lobby shows its seats anyway, and so does `trouble` for a player who is reconnecting.
      if (message && !match.awaitsPlayers && view.status !== 'reconnecting') this.show(message);
      if (message) this.#options.notify(message);
    }
    if (match.isHost && match.lobby.outdated && !this.#lobby?.outdated && !match.awaitsPlayers)
      this.notify(OUTDATED, LONG_NOTICE);
    if (this.#seats.length === 0 && seats.length > 0 && !match.awaitsPlayers) this.#greetWithoutLobby();
    [this.#lobby, this.#seats] = [match.lobby, seats];
  }

  /** Tells a peer who goes straight to the match what the lobby would have said. */
  #greetWithoutLobby(): void {
    if (this.#match.foundSeatsFull) this.notify(SEATS_ARE_FULL, LONG_NOTICE);
    else if (this.#options.onRename && !this.#match.name) this.show(HOW_TO_GIVE_A_NAME);
  }
}
