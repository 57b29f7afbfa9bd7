import { catchUserError } from '../../../common/errors.js';
import { randomToken } from '../../../common/system/random.js';
import { now } from '../../../common/system/time.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { AnyROM } from '../../core/rom.js';
import { RelayConnection, type Socket } from '../../net/client/connection.js';
import { type Ending, Match } from '../../net/client/match.js';
import { type Invitation, linkOf, type OnlinePage, parseLink, socketAddress } from '../../net/link.js';
import { LIMITS } from '../../net/protocol.js';
import type { ControlGroup } from '../../play/dispatcher.js';
import type { Entry } from '../../play/menu/page.js';
import { Preferences } from '../../play/menu/preferences.js';
import { headlineOf, isWorthRetrying } from '../../play/online-lobby.js';
import { OnlineSession } from '../../play/online-session.js';
import { BrowserStore } from './browser-store.js';
import type { Dialog } from './dialog.js';
import { button, closeButton, create, setHidden, showText } from './dom.js';
import { Downloads } from './downloads.js';
import { pageExchange } from './file-exchange.js';
import { PageLoop } from './loop.js';
import { MenuDialog } from './menu.js';
import { claimSeat, keepSeat, releaseSeat, rememberedName, type SeatClaim } from './online-identity.js';
import { LobbyCard, nameRequest } from './online-lobby.js';
import { ONLINE_STYLE } from './online-style.js';
import { gameElement } from './page.js';
import { pageProgress } from './progress.js';

/** Milliseconds between two turns in a hidden tab, which gets no animation frames. */
const BACKGROUND_INTERVAL = 100;
/** Seconds that a tab which has never been in the room keeps trying to reach the relay. */
const FIRST_CONNECT_TIMEOUT = 3;

/** What the player can do to leave a room. Each action replaces this page's content. */
export interface Exits {
  reopen(): void;
  playAlone(): void;
  /** It is undefined in the page that `rcade host` serves, because that page has only the host's room. */
  readonly newRoom?: () => void;
}

/** This tab's connection to one room. */
interface Visit {
  readonly match: Match;
  readonly connection: RelayConnection;
  readonly link: string;
  claim: SeatClaim;
}

/** Shows the room that the page's address names: its lobby, its match and its ending. */
export class RoomPage {
  readonly #rom: AnyROM;
  readonly #controls: readonly ControlGroup[];
  readonly #exits: Exits;
  readonly #loop: PageLoop;
  readonly #dialog: Dialog;
  readonly #downloads: Downloads;
  readonly #trouble = Object.assign(create('div', 'chip trouble'), { role: 'status', hidden: true });
  #visit: Visit | undefined;
  #session: OnlineSession | undefined;
  #lobby: LobbyCard | undefined;
  #phase: 'connecting' | 'lobby' | 'match' | 'ended' = 'connecting';

  constructor(rom: AnyROM, page: OnlinePage, controls: readonly ControlGroup[], exits: Exits) {
    this.#rom = rom;
    this.#controls = controls;
    this.#exits = exits;
    this.#loop = new PageLoop(gameElement(), {
      ownsPage: true,
      crashButtons: () => this.#exitButtons(),
      onCrash: () => {
        // The lobby or the menu would cover the error.
        this.#dialog.close();
        menu.hide();
      },
      beforeTurn: () => this.#poll(),
      afterTurn: () => this.#draw(),
    });
    const { view } = this.#loop;
    this.#dialog = view.addDialog('online');
    const menu = new MenuDialog(view);
    this.#downloads = new Downloads(view);
    view.addStyle(ONLINE_STYLE);
    view.hud.append(this.#trouble);
    keepTurning(this.#loop);
    const invitation = catchUserError(
      () => parseLink(location.href),
      (reason) => this.#showEnding('This link does not work', reason, this.#exitButtons()),
    );
    if (invitation) this.#connect(invitation, page);
  }

  /** If the page stays with the same room, as when only the link's token has changed, the seat is not given up. */
  close(): void {
    const visit = this.#visit;
    if (new URLSearchParams(location.search).get('room') === visit?.claim.room) visit.match.disconnected();
    visit?.match.stop({ ok: true });
    visit?.connection.poll();
    this.#loop.view.close();
  }

  #menuEntries(): Entry[] {
    const { status } = this.#loop.view;
    const { newRoom, playAlone } = this.#exits;
    return [
      ...(this.#phase === 'match' ? [{ label: 'players', act: () => this.#openLobby() }] : []),
      { label: 'connection', on: !status.hidden, act: () => setHidden(status, !status.hidden) },
      ...(this.#controls.includes('replays') ? [{ label: 'save replay', act: () => this.#saveReplay() }] : []),
      ...(newRoom ? [{ label: 'new room', act: newRoom }] : []),
      { label: 'play alone', act: playAlone },
    ];
  }

  /** Replaces the dialog's content, or closes it if there is none. The old content may have had the focus. */
  #showCard(...content: HTMLElement[]): void {
    if (content.length > 0) this.#dialog.open(...content);
    else this.#dialog.close();
    if (document.hasFocus()) this.#loop.view.focus();
  }

  /** The relay is the page's own, whatever the link says, so that no link can send the page elsewhere. */
  #connect(invitation: Invitation, { digest, relay }: OnlinePage): void {
    const { room, token } = invitation;
    const claim = claimSeat(room);
    const query = new URLSearchParams(location.search);
    const name = query.get('name') ?? rememberedName() ?? '';
    const identity = { name, secret: claim.secret, instance: randomToken(8) };
    const hello = {
      room,
      token,
      digest,
      settings: {},
      spectate: query.has('spectate'),
      create: claim.create,
      ...identity,
    };
    const match = new Match(this.#rom, { now, hello });
    const address = socketAddress({ ...invitation, relay });
    const patience = claim.admitted ? LIMITS.absence : FIRST_CONNECT_TIMEOUT;
    const connection = new RelayConnection(match, () => new WebSocket(address) as Socket, now, patience);
    const visit = { match, connection, link: linkOf(invitation), claim };
    this.#visit = visit;
    addEventListener('pagehide', () => match.ending?.code === 'replaced' || releaseSeat(visit.claim), {
      signal: this.#loop.view.signal,
    });
    const text = claim.admitted ? 'Reconnecting to the relay...' : 'Connecting to the relay...';
    this.#showCard(create('p', '', text), create('div', 'row', button('play alone', this.#exits.playAlone)));
  }

  #poll(): void {
    if (!this.#visit) return;
    const { match, connection, link } = this.#visit;
    connection.poll();
    if (match.run && !this.#session) {
      const store = new BrowserStore(this.#rom);
      const exchange = pageExchange(this.#downloads);
      const options = {
        ...this.#loop.services,
        preferences: new Preferences(store),
        progress: pageProgress(this.#rom, store, () => this.#session?.keeper, this.#loop.view.signal),
        fileExchange: () => exchange,
        menuEntries: () => this.#menuEntries(),
        link,
        controls: this.#controls,
        cannotQuit: true,
        layOutLobby: (): string[] => [],
      };
      this.#session = new OnlineSession(match, options);
      this.#loop.start(this.#session);
    }
    if (match.ending) this.#session?.finish();
  }

  #draw(): void {
    const visit = this.#visit;
    if (!visit) return;
    const { match } = visit;
    const hasLobby = this.#phase === 'lobby' || match.awaitsPlayers;
    const phase = match.ending ? 'ended' : match.started ? 'match' : hasLobby ? 'lobby' : 'connecting';
    if (phase !== this.#phase) {
      this.#phase = phase;
      if (match.run) visit.claim = { ...visit.claim, admitted: true, ...(match.started && { create: undefined }) };
      keepSeat(visit.claim);
      if (match.ending) this.#end(match.ending);
      else if (phase === 'lobby') this.#openLobby();
      else this.#showMatch(match);
    }
    if (this.#dialog.isOpen) this.#lobby?.update();
    showText(this.#trouble, phase === 'match' ? this.#session!.trouble.join('\n') : '');
  }

  #showMatch(match: Match): void {
    const { view } = this.#loop;
    this.#showCard();
    if (!match.name && !this.#lobby && match.seat > 0) view.hud.append(nameRequest(match, () => view.focus()));
  }

  #openLobby(): void {
    const { match, link } = this.#visit!;
    const exit = match.started ? closeButton(() => this.#showCard()) : button('leave', this.#exits.playAlone);
    this.#lobby = new LobbyCard(match, this.#rom.name, link, exit);
    this.#showCard(this.#lobby.element);
    // On a phone, the focus would bring up a keyboard that covers the lobby.
    if (!match.name && document.hasFocus() && !this.#loop.view.hasTouch) this.#lobby.nameField.focus();
  }

  #end(ending: Ending): void {
    const { started } = this.#visit!.match;
    const retry = button(ending.code === 'replaced' ? 'play here' : 'try again', this.#exits.reopen);
    const buttons = [...(isWorthRetrying(ending) ? [retry] : []), ...this.#exitButtons()];
    if (started && this.#controls.includes('replays')) buttons.push(button('save replay', () => this.#saveReplay()));
    if (ending.reason) {
      this.#showEnding(headlineOf(ending), ending.reason, buttons);
    } else {
      // The game has ended by its own rules, so its last picture stays in sight.
      this.#showCard();
      this.#loop.view.hud.append(create('div', 'chip ending', headlineOf(ending), create('div', 'row', ...buttons)));
    }
  }

  #showEnding(headline: string, reason: string, buttons: readonly HTMLElement[]): void {
    buttons[0]!.classList.add('primary');
    const sentence = reason[0]!.toUpperCase() + reason.slice(1);
    this.#showCard(create('h2', '', headline), create('p', '', sentence), create('div', 'row', ...buttons));
  }

  #exitButtons(): HTMLElement[] {
    const { newRoom, playAlone } = this.#exits;
    return [...(newRoom ? [button('new room', newRoom)] : []), button('play alone', playAlone)];
  }

  /** Only confirmed ticks are saved, so that the replay agrees with every other peer's. */
  #saveReplay(): void {
    const { run, confirmed = 0 } = this.#visit?.match ?? {};
    const replay = run?.replay(Math.min(confirmed, run.ram.ticks));
    if (replay) this.#downloads.text(`${replay.game}.csv`, 'text/csv', formatReplay(replay), `${replay.ticks} ticks`);
  }
}

/** A browser slows the timers of a hidden tab to one call a minute, but not the timers of its workers. */
function keepTurning(loop: PageLoop): void {
  const source = `setInterval(() => postMessage(0), ${BACKGROUND_INTERVAL})`;
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = Object.assign(new Worker(url), { onmessage: () => loop.turn() });
  loop.view.signal.addEventListener('abort', () => {
    worker.terminate();
    URL.revokeObjectURL(url);
  });
}
