import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { catchUserError, UserError } from '../../../../common/errors.js';
import { createNumberedFile } from '../../../../common/node/disk.js';
import { say } from '../../../../common/node/say.js';
import { randomToken } from '../../../../common/system/random.js';
import { now } from '../../../../common/system/time.js';
import { FileFollower } from '../../../../inputs/files/follow.js';
import type { Binding } from '../../../../inputs/keys.js';
import type { Settings } from '../../../core/types.js';
import type { Bundle } from '../../../loader/bundle.js';
import { digestOf } from '../../../loader/digest.js';
import { tsconfigAdvice } from '../../../loader/digest-tsconfig.js';
import type { Loaded } from '../../../loader/load.js';
import { type Ending, RelayConnection, type Socket } from '../../../net/client/connection.js';
import { type Lag, withLag } from '../../../net/client/lag.js';
import { Match } from '../../../net/client/match.js';
import { type Invitation, linkOf, socketAddress } from '../../../net/link.js';
import type { RoomSpec } from '../../../net/protocol.js';
import { Feed } from '../../../play/follow/feed.js';
import { OnlineTarget } from '../../../play/follow/online.js';
import { desyncFileOf } from '../../../play/online-desync.js';
import { headlineOf, isWorthRetrying, type LobbyText, plainLobby } from '../../../play/online-lobby.js';
import { OnlineSession } from '../../../play/online-session.js';
import { datedPath } from '../../../storage/data-folder.js';
import { studioCommand } from '../../../tools/explore/findings.js';
import type { DisplayName, DisplayOptions } from '../displays.js';
import { type LoopHook, type Outcome, play } from '../play.js';
import { playerDataOf } from '../player-data.js';
import type { Recorder, RecorderOptions } from '../recorder.js';
import { secretFor } from './identity.js';
import { lobbyWithQrCode, qrCodeOf } from './qr.js';

/**
 * The relay's longest message is 200 rows of text.
 * Left to itself, ws waits 30 s for a silent relay to answer a close.
 */
const SOCKET = { maxPayload: 1_000_000, closeTimeout: 2000 };

export interface PeerOptions extends DisplayOptions, RecorderOptions {
  readonly invitation: Invitation;
  /** Where to connect, if not where the invitation says. */
  readonly address?: string;
  readonly create?: RoomSpec;
  /** The settings that the room must have. */
  readonly settings?: Settings;
  readonly name?: string;
  readonly spectate?: boolean;
  /** In seconds. */
  readonly delay?: number;
  /** Makes this peer's own link slower, to try a game under lag. */
  readonly lag?: Lag;
  readonly ticks?: number;
  /** A file of rows to play. */
  readonly inputs?: string;
  readonly keys?: readonly Binding[];
  readonly stats?: boolean;
  /** Called once the relay has let this peer in. */
  onWelcome?(): void;
  /** Called when the player has typed a name in the lobby. It is set only if a person is playing. */
  onRename?(name: string): void;
  /** Called in place of leaving, when the player quits. */
  onQuit?(): void;
}

export interface OnlineOutcome extends Outcome {
  readonly seat: number;
  readonly ok: boolean;
  /** Why the match ended and what to do next, unless it ended as planned. */
  readonly explanation: string | undefined;
}

/** Plays one peer of a match. Throws a UserError if the relay cannot be reached, or does not let it in. */
export async function playOnline({ rom, bundle }: Loaded, options: PeerOptions): Promise<OnlineOutcome> {
  const { invitation, create, settings = {}, name = '', spectate = false, delay, ticks } = options;
  const { room, token } = invitation;
  // A person may change their name in the lobby, but scripts with different names are different players.
  const player = options.onRename ? '' : name;
  const identity = { name, secret: spectate ? randomToken() : secretFor(token, player), instance: randomToken(8) };
  const hello = { room, token, digest: digestOf(bundle), settings, spectate, create, ...identity };
  const match = new Match(rom, { now, hello, delay, ticks });
  const address = socketAddress({ ...invitation, relay: options.address ?? invitation.relay });
  const connection = new RelayConnection(match, () => openSocket(address, options.lag), now);
  try {
    for (connection.poll(); !match.run && !match.ending; connection.poll()) await sleep(5);
    if (!match.run)
      throw new UserError(`${address.split('?')[0]}: ${match.ending!.reason}\n${nextSteps(match.ending!, bundle)}`);
    options.onWelcome?.();
    const outcome = await playMatch(match, connection, options);
    const ending = match.ending ?? { ok: false };
    const explanation =
      ending.reason && `${headlineOf(ending)}: ${ending.reason}\n${keepDesync(match)}${nextSteps(ending, bundle)}`;
    return { ...outcome, seat: match.seat, ok: ending.ok, explanation };
  } finally {
    match.stop({ ok: false });
    connection.poll();
  }
}

/** Writes the checkpoint of a desync, and returns the lines that say so. */
function keepDesync(match: Match): string {
  const file = desyncFileOf(match);
  if (!file) return '';
  const { name } = match.run!.ram.rom;
  const path = catchUserError(() => createNumberedFile(datedPath('replays', name, file.ending), file.text), say);
  if (!path) return '';
  return `Each player has kept a checkpoint of that tick. To see what differs, get another player's, and run:\n  ${studioCommand(path)} <their file>\n`;
}

/** What a player at the command line can do after a match has ended for them. */
function nextSteps(ending: Ending, bundle: Bundle): string {
  const tsconfig = ending.code === 'digest' || ending.code === 'desync' ? tsconfigAdvice(bundle) : undefined;
  const again = isWorthRetrying(ending) ? 'To try again, use the same link. ' : '';
  return `${tsconfig ? `${tsconfig}\n` : ''}${again}"rcade host" opens a new room, and "rcade run" plays alone.`;
}

export function openSocket(address: string, lag?: Lag): Socket {
  const socket = new WebSocket(address, SOCKET).on('error', () => {}) as unknown as Socket;
  const schedule = (work: () => void, seconds: number): unknown => setTimeout(work, 1000 * seconds);
  return lag ? withLag(socket, lag, { random: Math.random, schedule }) : socket;
}

/** A player who comes back through a checkpoint has a gap in their run, so the rest is recorded in a new file. */
function keepEarlierRuns(session: OnlineSession, recorder: Recorder): LoopHook {
  let [{ run }, ticks] = [session, 0];
  return {
    afterUpdate() {
      if (session.run !== run && ticks > run.machine.timeline.firstTick) {
        recorder.finish(run, ticks);
        if (recorder.path) session.notify(`Your recording up to tick ${ticks} is in ${recorder.path}`);
        recorder.startNewFile();
      }
      run = session.run;
      ticks = Math.min(session.recordedTicks, run.ram.ticks);
    },
  };
}

function playMatch(match: Match, connection: RelayConnection, options: PeerOptions): Promise<Outcome> {
  const link = linkOf(options.invitation);
  const terminal = options.json ? process.stderr : process.stdout;
  let qrCode: string[] | undefined;
  const layOutLobby = (text: LobbyText): string[] =>
    qrCode ? lobbyWithQrCode(text, qrCode, terminal) : plainLobby(text);
  const createHooks = (session: OnlineSession, recorder: Recorder, display: DisplayName): LoopHook[] => {
    if (display === 'terminal' && !match.isPublic) qrCode = qrCodeOf(link);
    const target = new OnlineTarget(match, session.run.ram.rom, {
      now,
      date: () => Date.now() / 1000,
      notify: (message) => session.notify(message),
      quit: () => session.quit(),
    });
    const feed = options.inputs === undefined ? undefined : new Feed(new FileFollower(options.inputs), target);
    return [
      { beforeUpdate: () => connection.poll() },
      { beforeUpdate: () => feed?.update() },
      keepEarlierRuns(session, recorder),
    ];
  };
  const { files, progress } = playerDataOf(match.run!.ram.rom);
  return play(
    {
      files,
      createSession: (services) => new OnlineSession(match, { ...options, ...services, progress, link, layOutLobby }),
      createHooks,
    },
    options,
  );
}
