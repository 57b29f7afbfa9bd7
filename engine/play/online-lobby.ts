// The words of the lobby and of a match's ending, for every kind of display.
import type { Ending, Match } from '../net/client/match.js';
import { joinCommand, whyLinkIsLocal } from '../net/link.js';
import type { Lobby, SeatStatus } from '../net/protocol.js';

const STATUS_NOTES: Readonly<Record<SeatStatus, string>> = {
  here: '',
  arriving: 'catching up',
  reconnecting: 'reconnecting',
  left: 'left',
};

export const SEATS_ARE_FULL = 'All seats are taken, so you are watching.';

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
  const seats = viewSeats(match);
  const away = seats.find(({ status }) => status === 'reconnecting');
  const host = seats.find(({ name }) => name !== null);
  const sentences = match.foundSeatsFull ? [SEATS_ARE_FULL] : [];
  if (away && (away === host || seats.every(({ name }) => name !== null))) {
    sentences.push(`Waiting for ${away.name} to come back.`);
  } else {
    const starter = match.mayStart ? `you ${startAction}` : `${host?.name ?? 'the host'} starts it`;
    sentences.push(`The match begins when the seats are full, or when ${starter}.`);
  }
  return sentences.join(' ');
}

export function warnAboutLink(link: string): string | undefined {
  const why = whyLinkIsLocal(link);
  return why && `Nobody else can open this link, because ${why}.`;
}

export function lobbyText(match: Match, game: string, link: string, namePrompt: string): LobbyText {
  const seats = viewSeats(match).map(({ seat, name, note }) => `  ${seat}  ${name ?? '...'}${note && ` (${note})`}`);
  const spectators = describeSpectators(match.lobby);
  const warning = warnAboutLink(link);
  return {
    summary: [
      game,
      '',
      ...seats,
      ...(spectators ? [`  ${spectators}`] : []),
      '',
      describeWait(match, 'press Enter'),
      namePrompt,
    ],
    invitation: [link, ...(warning ? [warning] : []), '', joinCommand(link)],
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
  if (code === 'replaced') return 'You are playing elsewhere';
  return code === 'unknown-room' ? 'The room is gone' : 'The relay turned you away';
}

/** Whether the same link might work if it were opened again. */
export function isWorthRetrying({ code }: Ending): boolean {
  return code !== undefined && !['ended', 'wrong-token', 'desync', 'digest', 'mismatch'].includes(code);
}
