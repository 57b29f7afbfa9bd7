import { catchUserError } from '../../../common/errors.js';
import { randomToken } from '../../../common/system/random.js';
import { now } from '../../../common/system/time.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { Replay } from '../../../inputs/replay.js';
import type { AnyRAM } from '../../core/ram.js';
import type { AnyROM } from '../../core/rom.js';
import { type Ending, RelayConnection, type Socket } from '../../net/client/connection.js';
import { Match } from '../../net/client/match.js';
import type { Direct } from '../../net/direct/direct-paths.js';
import { type Invitation, linkThrough, type OnlinePage, parseLink, socketAddress, specFor } from '../../net/link.js';
import { LIMITS } from '../../net/protocol.js';
import type { Entry } from '../../play/menu/page.js';
import { Preferences } from '../../play/menu/preferences.js';
import { desyncFileOf } from '../../play/online-desync.js';
import { headlineOf, isWorthRetrying, sentenceOf } from '../../play/online-lobby.js';
import { OnlineSession } from '../../play/online-session.js';
import { BrowserStore } from './browser-store.js';
import type { Dialog } from './dialog.js';
import { button, closeButton, create, setHidden, showText } from './dom.js';
import { Downloads } from './downloads.js';
import { pageExchange } from './file-exchange.js';
import { PageLoop } from './loop.js';
import { MenuDialog } from './menu.js';
import type { Content, Setup } from './mounted.js';
import { claimSeat, keepClaim, newClaim, rememberedName, type SeatClaim } from './online-identity.js';
import { type Invite, LobbyCard, nameFieldOf, nameRequest } from './online-lobby.js';
import { FIRST_CONNECT_TIMEOUT, keepTurning } from './online-loop.js';
import { ONLINE_STYLE } from './online-style.js';
import { pageProgress } from './progress.js';

const HOW_TO_COMPARE = 'If two players save their checkpoints, "rcade studio" on both files shows what differs.';

/** What the player can do to leave a room. Each action replaces this page's content. */
export interface Exits {
  reopen(): void;
  playAlone(): void;
  /** These are undefined in the page that `rcade host` serves, because that page has only the host's room. */
  readonly newRoom?: () => void;
  readonly quickMatch?: () => void;
}

/** `home` is the page's address without a room. */
type Site = OnlinePage & { readonly home: string; readonly direct: Direct | undefined };

/** This tab's connection to one room. */
interface Visit {
  readonly match: Match;
  readonly connection: RelayConnection;
  readonly invite: Invite;
  claim: SeatClaim;
}

/** Shows the room that the page's address names: its lobby, its match and its ending. */
export class RoomPage implements Content {
  readonly loop: PageLoop;
  readonly #rom: AnyROM;
  readonly #setup: Setup;
  readonly #exits: Exits;
  readonly #dialog: Dialog;
  readonly #downloads: Downloads;
  readonly #trouble = Object.assign(create('div', 'chip trouble'), { role: 'status', hidden: true });
  #visit: Visit | undefined;
  #session: OnlineSession | undefined;
  #lobby: LobbyCard | undefined;
  #phase: 'connecting' | 'lobby' | 'match' | 'ended' = 'connecting';

  constructor(setup: Setup, page: Site, exits: Exits) {
    this.#rom = setup.rom;
    this.#setup = setup;
    this.#exits = exits;
    this.loop = new PageLoop(setup.element, {
      ownsPage: setup.ownsPage,
      crashButtons: () => this.#exitButtons(),
      onCrash: () => {
        // The lobby or the menu would cover the error.
        this.#dialog.close();
        menu.hide();
      },
      beforeTurn: () => this.#poll(),
      afterTurn: () => this.#draw(),
    });
    const { view } = this.loop;
    this.#dialog = view.addDialog('online');
    const menu = new MenuDialog(view);
    this.#downloads = new Downloads(view);
    view.addStyle(ONLINE_STYLE);
    view.hud.append(this.#trouble);
    keepTurning(this.loop);
    const invitation = catchUserError(
      () => parseLink(location.href),
      (reason) => this.#showEnding('This link does not work', reason, this.#exitButtons()),
    );
    if (invitation) this.#connect(invitation, page);
  }

  get ram(): AnyRAM | undefined {
    return this.#visit?.match.run?.ram;
  }

  /** It has only the ticks whose final rows the run has taken in, so that it agrees with every other peer's. */
  replay(): Replay {
    const run = this.#visit!.match.run!;
    return run.replay(run.machine.timeline.finalTicks);
  }

  /** If the page stays with the same room, as when only the link's token has changed, the seat is not given up. */
  close(): void {
    const visit = this.#visit;
    if (new URLSearchParams(location.search).get('room') === visit?.claim.room) visit.match.disconnected();
    else if (visit) this.#note({ admitted: false });
    visit?.match.stop({ ok: true });
    visit?.connection.poll();
    this.#visit = undefined;
    this.loop.view.close();
  }

  #menuEntries(): Entry[] {
    const { status } = this.loop.view;
    return [
      ...(this.#phase === 'match' ? [{ label: 'players', act: () => this.#openLobby() }] : []),
      { label: 'connection', on: !status.hidden, act: () => setHidden(status, !status.hidden) },
      ...(this.#setup.controls.includes('replays') ? [{ label: 'save replay', act: () => this.#saveReplay() }] : []),
      ...this.#waysOut(),
    ];
  }

  /** Replaces the dialog's content, or closes it if there is none. The old content may have had the focus. */
  #showCard(...content: HTMLElement[]): void {
    if (content.length > 0) this.#dialog.open(...content);
    else this.#dialog.close();
    if (document.hasFocus()) this.loop.view.focus();
  }

  /** The relay is the page's own, whatever the link says, so that no link can send the page elsewhere. */
  #connect(invitation: Invitation, { digest, relay, url, home, direct }: Site): void {
    const { room, token } = invitation;
    const query = new URLSearchParams(location.search);
    const spectate = query.has('spectate');
    const claim = claimSeat(room, spectate);
    const name = claim.name ?? query.get('name') ?? rememberedName() ?? '';
    const identity = { name, secret: claim.secret, instance: randomToken(8) };
    const spec = claim.create && specFor(this.#rom, claim.create);
    const hello = { room, token, digest, settings: {}, spectate, create: spec, ...identity };
    const match = new Match(this.#rom, { now, hello, direct });
    const address = socketAddress({ ...invitation, relay });
    const patience = claim.admitted ? LIMITS.absence : FIRST_CONNECT_TIMEOUT;
    const connection = new RelayConnection(match, () => new WebSocket(address) as Socket, now, patience);
    const link = url ? linkThrough(url, { ...invitation, relay }) : linkThrough(home, invitation);
    this.#visit = {
      match,
      connection,
      claim,
      invite: { link, code: relay && match.code, needsCode: url !== undefined },
    };
    const text = claim.admitted ? 'Reconnecting to the relay...' : 'Connecting to the relay...';
    this.#showCard(create('p', '', text), create('div', 'row', button('play alone', this.#exits.playAlone)));
  }

  #poll(): void {
    if (!this.#visit) return;
    const { match, connection, invite } = this.#visit;
    connection.poll();
    if (match.run && !this.#session) {
      const store = new BrowserStore(this.#rom);
      const exchange = pageExchange(this.#downloads);
      const options = {
        ...this.loop.services,
        ...this.#setup.services,
        preferences: new Preferences(store),
        progress: pageProgress(this.#rom, store, () => this.#session?.keeper, this.loop.view.signal),
        fileExchange: () => exchange,
        menuEntries: () => this.#menuEntries(),
        link: invite.link,
        controls: this.#setup.controls,
        cannotQuit: true,
        layOutLobby: (): string[] => [],
      };
      this.#session = new OnlineSession(match, options);
      this.loop.start(this.#session);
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
      if (match.run && !match.ending)
        this.#note({ admitted: true, ending: undefined, ...(match.started && { create: undefined }) });
      if (match.ending) this.#end((match.ending.code === 'unreachable' && visit.claim.ending) || match.ending);
      else if (phase === 'lobby') this.#openLobby();
      else this.#showMatch(match);
    }
    if (this.#dialog.isOpen) this.#lobby?.update();
    showText(this.#trouble, phase === 'match' ? this.#session!.trouble.join('\n') : '');
  }

  #note(news: Partial<SeatClaim>): void {
    this.#visit!.claim = keepClaim({ ...this.#visit!.claim, ...news });
  }

  #showMatch(match: Match): void {
    const { view } = this.loop;
    this.#showCard();
    if (!match.name && !this.#lobby && match.seat > 0)
      view.hud.append(nameRequest(this.#nameField(), () => view.focus()));
  }

  #nameField(): HTMLInputElement {
    return nameFieldOf(this.#visit!.match, (name) => this.#note({ name }));
  }

  #openLobby(): void {
    const { match, invite } = this.#visit!;
    const exit = match.started ? closeButton(() => this.#showCard()) : button('leave', this.#exits.playAlone);
    this.#lobby = new LobbyCard(match, this.#rom.title, invite, this.#nameField(), exit);
    this.#showCard(this.#lobby.element);
    // On a phone, the focus would bring up a keyboard that covers the lobby.
    if (!match.name && document.hasFocus() && !this.loop.view.hasTouch) this.#lobby.nameField.focus();
  }

  #end(ending: Ending): void {
    const { match, claim } = this.#visit!;
    const { started } = match;
    // The relay may have closed for good, and be unable to say so the next time.
    if (ending.ok || ending.code === 'ended')
      this.#note({ admitted: false, ending: { ...ending, reason: ending.reason ?? 'it was played to its end.' } });
    const joinAsAnother = (): void => {
      newClaim(claim.room, { isTabOnly: true, name: '' });
      this.#exits.reopen();
    };
    const retry = button(ending.code === 'replaced' ? 'play here' : 'try again', this.#exits.reopen);
    const buttons = [...(isWorthRetrying(ending) ? [retry] : []), ...this.#exitButtons()];
    if (ending.code === 'replaced' && !match.isPublic) buttons.push(button('join as another player', joinAsAnother));
    if (started && this.#setup.controls.includes('replays'))
      buttons.push(button('save replay', () => this.#saveReplay()));
    const file = desyncFileOf(match);
    if (file) {
      const name = `${this.#rom.name}${file.ending}`;
      buttons.push(
        button('save checkpoint', () => this.#downloads.text(name, 'text/csv', file.text, `tick ${ending.tick}`)),
      );
    }
    if (ending.reason) {
      this.#showEnding(headlineOf(ending), file ? `${ending.reason} ${HOW_TO_COMPARE}` : ending.reason, buttons);
    } else {
      // The game has ended by its own rules, so its last picture stays in sight.
      this.#showCard();
      this.loop.view.hud.append(create('div', 'chip ending', headlineOf(ending), create('div', 'row', ...buttons)));
    }
  }

  #showEnding(headline: string, reason: string, buttons: readonly HTMLElement[]): void {
    buttons[0]!.classList.add('primary');
    this.#showCard(create('h2', '', headline), create('p', '', sentenceOf(reason)), create('div', 'row', ...buttons));
  }

  #exitButtons(): HTMLElement[] {
    return this.#waysOut().map(({ label, act }) => button(label, act));
  }

  #waysOut(): Entry[] {
    const { newRoom, quickMatch, playAlone } = this.#exits;
    const again = this.#visit?.match.isPublic
      ? { label: 'quick match', act: quickMatch }
      : { label: 'new room', act: newRoom };
    return [...(again.act ? [again] : []), { label: 'play alone', act: playAlone }];
  }

  #saveReplay(): void {
    const replay = this.ram && this.replay();
    if (replay) this.#downloads.text(`${replay.game}.csv`, 'text/csv', formatReplay(replay), `${replay.ticks} ticks`);
  }
}
