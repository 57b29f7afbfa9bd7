import { catchUserError } from '../../../common/errors.js';
import { now } from '../../../common/system/time.js';
import { RelayConnection, type Socket } from '../../net/client/connection.js';
import { Search, wishForCode } from '../../net/client/search.js';
import type { Wish } from '../../net/protocol.js';
import { describeSearch, sentenceOf } from '../../play/online-lobby.js';
import { CONTROLS_STYLE } from './controls-style.js';
import type { Dialog } from './dialog.js';
import { button, create, showText } from './dom.js';
import { PageLoop } from './loop.js';
import type { Content, Setup } from './mounted.js';
import { FIRST_CONNECT_TIMEOUT, keepTurning } from './online-loop.js';
import { ONLINE_STYLE } from './online-style.js';

export interface SearchExits {
  /** Is called once the search has found a room. */
  enter(search: Search): void;
  cancel(): void;
}

/** Finds a room for a player who has no link: one with strangers, or the one whose code they type. */
export class SearchPage implements Content {
  readonly loop: PageLoop;
  readonly #relay: string;
  readonly #exits: SearchExits;
  readonly #dialog: Dialog;
  readonly #status = Object.assign(create('p'), { role: 'status', hidden: true });
  #running: { readonly search: Search; readonly connection: RelayConnection } | undefined;

  constructor({ element, ownsPage }: Setup, relay: string, exits: SearchExits) {
    this.loop = new PageLoop(element, { ownsPage, beforeTurn: () => this.#poll() });
    this.#dialog = this.loop.view.addDialog('online');
    this.#relay = relay;
    this.#exits = exits;
    this.loop.view.addStyle(CONTROLS_STYLE + ONLINE_STYLE);
    keepTurning(this.loop);
  }

  waitForStrangers(wish: Wish): void {
    this.#show('Quick match', this.#status, create('div', 'row', button('cancel', this.#exits.cancel, 'primary')));
    this.#begin(wish);
  }

  askForCode(): void {
    const hints = { placeholder: 'KTBRW-MZHQD', autocapitalize: 'characters', autocomplete: 'off', spellcheck: false };
    const field = Object.assign(create('input', 'code'), { ariaLabel: "The room's code", enterKeyHint: 'go' }, hints);
    const join = (): void =>
      catchUserError(
        () => this.#begin(wishForCode(field.value)),
        (reason) => showText(this.#status, sentenceOf(reason)),
      );
    field.onkeydown = ({ key }) => void (key === 'Enter' && join());
    const buttons = create('div', 'row', button('join', join, 'primary'), button('cancel', this.#exits.cancel));
    this.#show('Join with a code', field, this.#status, buttons);
    field.focus();
  }

  close(): void {
    this.#stop();
    this.loop.view.close();
  }

  #show(title: string, ...content: HTMLElement[]): void {
    this.#dialog.open(create('h2', '', title), ...content);
    this.loop.view.focus();
  }

  #begin(wish: Wish): void {
    this.#stop();
    const search = new Search(wish);
    const open = (): Socket => new WebSocket(search.addressAt(this.#relay)) as Socket;
    this.#running = { search, connection: new RelayConnection(search, open, now, FIRST_CONNECT_TIMEOUT) };
  }

  #stop(): void {
    this.#running?.search.stop({ ok: true });
    this.#running?.connection.poll();
    this.#running = undefined;
  }

  #poll(): void {
    if (!this.#running) return;
    const { search, connection } = this.#running;
    connection.poll();
    const { found, ending } = search;
    showText(this.#status, ending?.reason ? sentenceOf(ending.reason) : describeSearch(search));
    if (ending) this.#stop();
    if (found) this.#exits.enter(search);
  }
}
