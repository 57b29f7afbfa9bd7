import { encode } from 'uqr';
import { printable } from '../../../common/text.js';
import type { Match } from '../../net/client/match.js';
import { LIMITS } from '../../net/protocol.js';
import {
  describeSpectators,
  describeWait,
  OUTDATED,
  type SeatView,
  seatActionOf,
  viewSeats,
  warnAboutLink,
} from '../../play/online-lobby.js';
import { button, create, linkControls, setHidden, setText, showText } from './dom.js';
import { rememberName } from './online-identity.js';

/** Milliseconds after which a request for a name disappears, if the player ignores it. */
const NAME_REQUEST_TIME = 15_000;

export interface Invite {
  readonly link: string;
  /** It is left out where the page has no way to enter one. */
  readonly code: string | undefined;
  /** The link leads to a page that may not pass it on to the game, so the code is sent with it. */
  readonly needsCode: boolean;
}

/** Who is in a room, and how to invite others. */
export class LobbyCard {
  readonly element: HTMLElement;
  readonly nameField: HTMLInputElement;
  readonly #match: Match;
  readonly #seats = create('ol', 'seats');
  readonly #spectators = create('p', 'muted');
  readonly #outdated = Object.assign(create('p', 'warning', OUTDATED), { role: 'alert' });
  readonly #people = create('div', 'people', this.#seats, this.#spectators, this.#outdated);
  readonly #wait = Object.assign(create('p', 'wait'), { role: 'status' });
  readonly #start: HTMLElement;

  /** `exit` is the button that closes the card or leaves the room. */
  constructor(match: Match, game: string, invite: Invite, nameField: HTMLInputElement, exit: HTMLElement) {
    this.#match = match;
    this.nameField = nameField;
    // A primary button would get the focus, and then Enter after a name would start the match.
    this.#start = button('start', () => match.requestStart(), 'start');
    this.element = create(
      'div',
      'lobby',
      create('div', 'heading', create('h2', '', game), exit),
      this.#people,
      ...(match.isPublic ? [] : [invitationTo(game, invite)]),
      create('div', 'footer', this.#wait, this.#start),
    );
    this.update();
  }

  /** Rows are changed in place, so that the name field keeps the focus while others come and go. */
  update(): void {
    const match = this.#match;
    for (const view of viewSeats(match)) this.#drawSeat(view);
    // A spectator has no seat, so their name field goes under the list.
    const home = this.#seats.children[match.seat - 1] ?? this.#people;
    if (this.nameField.parentNode !== home) home.append(this.nameField);
    this.#seats.classList.toggle('outdated', !match.isConnected);
    showText(this.#spectators, printable(describeSpectators(match.lobby)));
    showText(this.#wait, match.started ? '' : printable(describeWait(match, 'start it')));
    setHidden(this.#outdated, !match.isHost || !match.lobby.outdated);
    setHidden(this.#start, !match.mayStart || !match.isConnected);
  }

  #drawSeat(view: SeatView): void {
    const { seat, name, status, note } = view;
    const free = (): void => this.#match.freeSeat(seat);
    const newRow = (): HTMLElement =>
      create('li', '', create('b', '', `${seat}`), create('span', 'name'), create('span', 'muted'), button('', free));
    const row = this.#seats.children[seat - 1] ?? this.#seats.appendChild(newRow());
    if (row.className !== status) row.className = status;
    setText(row.querySelector('.name')!, printable(name ?? 'open seat'));
    setText(row.querySelector('.muted')!, note);
    showText(row.querySelector('button')!, seatActionOf(this.#match, view) ?? '');
  }
}

/** The others see each change at once, and the name is remembered for the next match. */
export function nameFieldOf(match: Match, onRename: (name: string) => void): HTMLInputElement {
  const labels = {
    ariaLabel: 'Your name',
    placeholder: 'Type your name',
    autocomplete: 'nickname',
    enterKeyHint: 'done',
  };
  const field = Object.assign(create('input', 'name-field'), { value: match.name, maxLength: LIMITS.name }, labels);
  field.oninput = () => {
    match.rename(field.value);
    rememberName(match.name);
    onRename(match.name);
  };
  field.onkeydown = ({ key, isComposing }) => void (key === 'Enter' && !isComposing && field.blur());
  return field;
}

/** Asks for a name over a running match, for a player who took the last seat and so never saw the lobby. */
export function nameRequest(field: HTMLInputElement, returnFocus: () => void): HTMLElement {
  const close = (): void => {
    field.onblur = null;
    chip.remove();
    returnFocus();
  };
  const chip = create('div', 'chip name-request', field, button('ok', close));
  field.onblur = () => void (document.hasFocus() && close());
  setTimeout(() => document.activeElement === field || chip.remove(), NAME_REQUEST_TIME);
  return chip;
}

function invitationTo(game: string, { link, code, needsCode }: Invite): HTMLElement {
  const text = needsCode ? `Choose "join with a code" in the game's menu, and type ${code}` : undefined;
  const [field, copy] = linkControls(text ? `${link} ${text}` : link);
  // Closing the share sheet rejects the promise, and is no error.
  const share = button('share', () => navigator.share({ title: game, url: link, text }).catch(() => {}));
  setHidden(share, !('share' in navigator));
  const warning = warnAboutLink(link);
  const advice = 'To play with friends, put the page and its relay where they can reach them.';
  const top = warning ? create('p', 'warning', `${warning} ${advice}`) : qrCodeOf(link);
  const spoken = code ? [create('p', 'code', create('span', 'muted', 'code '), code)] : [];
  return create('div', 'invitation', top, ...spoken, field, create('div', 'row', copy, share));
}

/** One pixel for each square of the code. The style sheet scales it up. */
function qrCodeOf(link: string): HTMLElement {
  const { size, data } = encode(link, { border: 3 });
  const canvas = Object.assign(create('canvas', 'qr'), { width: size, height: size });
  const pixels = data.flat().flatMap((isDark) => (isDark ? [0, 0, 0, 255] : [255, 255, 255, 255]));
  canvas.getContext('2d')!.putImageData(new ImageData(new Uint8ClampedArray(pixels), size), 0, 0);
  return Object.assign(canvas, { role: 'img', ariaLabel: 'QR code of the link' });
}
