// The words of the lobby and of a match's ending, for every kind of display.
import type { Ending } from '../net/client/connection.js';
import type { Match } from '../net/client/match.js';
import type { Search } from '../net/client/search.js';
import { joinCommand, whyLinkIsLocal } from '../net/link.js';
import type { Lobby, SeatStatus } from '../net/protocol.js';

const STATUS_NOTES: Readonly<Record<SeatStatus, string>> = {
  here: '',
  arriving: 'catching up',
  reconnecting: 'reconnecting',
  left: 'left',
};

export const SEATS_ARE_FULL = 'All seats are taken, so you are watching.';

export const OUTDATED =
  'Somebody could not join, because the game has been updated. Reload the page, and send a new link.';

export interface SeatView {
  readonly seat: number;
  /** It is null for an open seat. */
  readonly name: string | null;
  readonly status: SeatStatus | 'open';
  /** Such as `you` or `reconnecting`. It may be empty. */
  readonly note: string;
}

/** The lobby as lines of text. */
export interface LobbyText {
  /** Who is here, and what happens next. These lines may be wrapped. */
  readonly summary: readonly string[];
  /** How to let others in, starting with the link. */
  readonly invitation: readonly string[];
}

export function viewSeats({ lobby, seat: own }: Pick<Match, 'lobby' | 'seat'>): SeatView[] {
  return lobby.seats.map((holder, index) => {
    const seat = index + 1;
    if (!holder) return { seat, name: null, status: 'open', note: '' };
    const { name, status } = holder;
    return { seat, name: name || `Player ${seat}`, status, note: seat === own ? 'you' : STATUS_NOTES[status] };
  });
}

export function describeSpectators({ spectators }: Lobby): string {
  const named = spectators.filter((name) => name !== '');
  const unnamed = spectators.length - named.length;
  const guests = unnamed === 0 ? [] : [unnamed === 1 ? 'a guest' : `${unnamed} guests`];
  return spectators.length === 0 ? '' : `Watching: ${[...named, ...guests].join(', ')}`;
}

/** What the lobby is waiting for. `startAction` says how this player would start the match, such as `press Enter`. */
export function describeWait(match: Match, startAction: string): string {
  if (!match.isConnected) return 'The connection to the relay is lost. Reconnecting...';
  if (match.isPublic) return 'Found players. The match begins in a moment.';
  const seats = viewSeats(match);
  const away = seats.find(({ status }) => status === 'reconnecting');
  const host = seats[match.lobby.host - 1];
  const sentences = match.foundSeatsFull ? [SEATS_ARE_FULL] : [];
  if (away && (away === host || seats.every(({ name }) => name !== null))) {
    sentences.push(`Waiting for ${away.name} to come back.`);
  } else {
    const starter = match.mayStart ? `you ${startAction}` : `${host?.name ?? 'the host'} starts it`;
    sentences.push(`The match begins when the seats are full, or when ${starter}.`);
  }
  return sentences.join(' ');
}

export function describeSearch({ wish, waiting }: Search): string {
  if (!waiting) return 'Connecting to the relay...';
  if ('code' in wish) return 'Waiting for the host to come back to the room...';
  if (waiting.seconds === null) return 'Waiting for another player...';
  return `${waiting.players} of ${wish.seats} players are here. The match begins in ${waiting.seconds} s.`;
}

/** What the host can do about another player's seat, or undefined if nothing. */
export function seatActionOf(match: Match, { seat, status }: SeatView): string | undefined {
  if (!match.isHost || seat === match.seat || status === 'open' || status === 'left') return undefined;
  return status === 'reconnecting' ? 'free seat' : 'remove';
}

export function warnAboutLink(link: string): string | undefined {
  const why = whyLinkIsLocal(link);
  return why && `Nobody else can open this link, because ${why}.`;
}

export function lobbyText(match: Match, game: string, link: string, namePrompt: string): LobbyText {
  const seats = viewSeats(match).map(({ seat, name, note }) => `  ${seat}  ${name ?? '...'}${note && ` (${note})`}`);
  const spectators = describeSpectators(match.lobby);
  const warning = warnAboutLink(link);
  const invitation = [link, ...(warning ? [warning] : []), '', joinCommand(link)];
  return {
    summary: [
      match.code ? `${game}, with the code ${match.code}` : game,
      '',
      ...seats,
      ...(spectators ? [`  ${spectators}`] : []),
      '',
      describeWait(match, 'press Enter'),
      ...(match.isHost && match.lobby.outdated ? [OUTDATED] : []),
      namePrompt,
    ],
    invitation: match.isPublic ? [] : invitation,
  };
}

export function plainLobby({ summary, invitation }: LobbyText): string[] {
  return [...summary, '', ...invitation];
}

/** A notice for another player's seat that has changed, or undefined if the change is not worth one. */
export function describeSeatChange(before: SeatView | undefined, { seat, name, status }: SeatView): string | undefined {
  const was = before?.status ?? 'open';
  if (status === was) return undefined;
  if (status === 'reconnecting') return `${name} is reconnecting.`;
  if (status === 'here') return was === 'reconnecting' ? `${name} is back.` : `${name} has taken seat ${seat}.`;
  if (status === 'arriving') return `${name} is catching up.`;
  return was === 'open' ? undefined : `${name ?? before!.name} has left seat ${seat}.`;
}

/** The start of the sentence that an ending's reason completes. A match may well go on without this peer. */
export function headlineOf({ code }: Ending): string {
  if (code === undefined || code === 'ended' || code === 'desync') return 'The match is over';
  if (code === 'unreachable') return 'No connection';
  if (code === 'digest') return 'This link is for another version';
  if (code === 'removed') return 'You are out of this match';
  if (code === 'replaced') return 'You are playing elsewhere';
  return code === 'unknown-room' ? 'The room is gone' : 'The relay turned you away';
}

export function sentenceOf(reason: string): string {
  return reason.charAt(0).toUpperCase() + reason.slice(1);
}

/** Whether the same link might work if it were opened again. */
export function isWorthRetrying({ code }: Ending): boolean {
  return code !== undefined && !['ended', 'wrong-token', 'desync', 'mismatch', 'removed'].includes(code);
}
