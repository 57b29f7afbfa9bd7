import { encode } from 'uqr';
import { printable } from '../../../common/text.js';
import type { Match } from '../../net/client/match.js';
import { LIMITS } from '../../net/protocol.js';
import { describeSpectators, describeWait, type SeatView, viewSeats, warnAboutLink } from '../../play/online-lobby.js';
import { button, create, setHidden, setText, showText } from './dom.js';

export interface LobbyActions {
  leave(): void;
  /** Goes back to a match that is running. */
  close(): void;
  rename(): void;
}

/** Who is in a room, and how to invite others. */
export class LobbyCard {
  readonly element: HTMLElement;
  readonly #match: Match;
  readonly #rename: HTMLElement;
  readonly #seats = create('ol', 'seats');
  readonly #spectators = create('p', 'muted');
  readonly #wait = Object.assign(create('p', 'wait'), { role: 'status' });
  readonly #start: HTMLElement;
  #shownSeats = '';

  constructor(match: Match, game: string, link: string, { leave, close, rename }: LobbyActions) {
    this.#match = match;
    this.#rename = button('change name', rename, 'rename');
    // A primary button would get the focus, and then a second Enter after the name would start the match.
    this.#start = button('start', () => match.requestStart(), 'start');
    const exit = match.started ? button('close', close, 'primary') : button('leave', leave);
    this.element = create(
      'div',
      'lobby',
      create('div', 'heading', create('h2', '', game), exit),
      create('div', 'people', this.#seats, this.#spectators),
      invitationTo(game, link),
      create('div', 'footer', this.#wait, this.#start),
    );
    this.update();
  }

  update(): void {
    const match = this.#match;
    const seats = viewSeats(match);
    if (JSON.stringify(seats) !== this.#shownSeats) this.#seats.replaceChildren(...seats.map((it) => this.#rowOf(it)));
    this.#shownSeats = JSON.stringify(seats);
    this.#seats.classList.toggle('outdated', !match.isConnected);
    showText(this.#spectators, printable(describeSpectators(match.lobby)));
    showText(this.#wait, match.started ? '' : printable(describeWait(match, 'start it')));
    setHidden(this.#start, !match.mayStart || !match.isConnected);
  }

  #rowOf({ seat, name, status, note }: SeatView): HTMLElement {
    const mayRename = seat === this.#match.seat && !this.#match.started;
    const parts = [create('b', '', `${seat}`), create('span', 'name', printable(name ?? 'open seat'))];
    return create('li', status, ...parts, create('span', 'muted', note), ...(mayRename ? [this.#rename] : []));
  }
}

export function nameForm(game: string, name: string, onDone: (name: string) => void): HTMLElement {
  const attributes = {
    value: name,
    maxLength: LIMITS.name,
    autocomplete: 'nickname',
    enterKeyHint: 'go',
  };
  const field = Object.assign(create('input'), attributes);
  const submit = (): void => onDone(field.value.trim());
  // A <form> would not submit in a sandboxed frame.
  field.onkeydown = ({ key, isComposing }) => void (key === 'Enter' && !isComposing && submit());
  const label = create('label', '', 'Your name, for the other players to see', field);
  return create('div', 'name-form', create('h2', '', game), label, button('continue', submit, 'primary'));
}

function invitationTo(game: string, link: string): HTMLElement {
  const field = Object.assign(create('input', 'link'), { value: link, readOnly: true, ariaLabel: 'Link to this room' });
  field.onfocus = () => field.select();
  const copy = button('copy link', () => {
    field.select();
    // Unlike the Clipboard API, this works over plain HTTP, which is how a game on a home network is served.
    setText(copy, document.execCommand('copy') ? 'copied' : 'copy it by hand');
  });
  // Closing the share sheet rejects the promise, and is no error.
  const share = button('share', () => navigator.share({ title: game, url: link }).catch(() => {}));
  setHidden(share, !('share' in navigator));
  const warning = warnAboutLink(link);
  const advice = 'To play with friends, put the page and its relay where they can reach them.';
  const top = warning ? create('p', 'warning', `${warning} ${advice}`) : qrCodeOf(link);
  return create('div', 'invitation', top, field, create('div', 'row', copy, share));
}

/** One pixel for each square of the code. The style sheet scales it up. */
function qrCodeOf(link: string): HTMLElement {
  const { size, data } = encode(link, { border: 3 });
  const canvas = Object.assign(create('canvas', 'qr'), { width: size, height: size });
  const pixels = data.flat().flatMap((isDark) => (isDark ? [0, 0, 0, 255] : [255, 255, 255, 255]));
  canvas.getContext('2d')!.putImageData(new ImageData(new Uint8ClampedArray(pixels), size), 0, 0);
  return Object.assign(canvas, { role: 'img', ariaLabel: 'QR code of the link' });
}
