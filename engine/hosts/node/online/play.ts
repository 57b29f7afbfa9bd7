import { setTimeout } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { UserError } from '../../../../common/errors.js';
import { randomToken } from '../../../../common/system/random.js';
import { now } from '../../../../common/system/time.js';
import { FileFollower } from '../../../../inputs/files/follow.js';
import type { Binding } from '../../../../inputs/keys.js';
import type { Settings } from '../../../core/types.js';
import { digestOf } from '../../../loader/digest.js';
import type { Loaded } from '../../../loader/load.js';
import { RelayConnection, type Socket } from '../../../net/client/connection.js';
import { type Ending, Match } from '../../../net/client/match.js';
import { type Invitation, linkOf, socketAddress } from '../../../net/link.js';
import type { RoomSpec } from '../../../net/protocol.js';
import { Feed } from '../../../play/follow/feed.js';
import { OnlineTarget } from '../../../play/follow/online.js';
import { OnlineSession } from '../../../play/online.js';
import type { DisplayOptions } from '../displays.js';
import { type LoopHook, type Outcome, play } from '../play.js';
import type { RecorderOptions } from '../recorder.js';

/** The relay's longest message is 200 rows of text. Left to itself, ws waits 30 s for a silent relay to answer a close. */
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
  readonly ticks?: number;
  /** A file of rows to play. */
  readonly inputs?: string;
  readonly keys?: readonly Binding[];
  readonly stats?: boolean;
  /** Called once the relay has let this peer in. */
  onWelcome?(): void;
  /** Called in place of leaving, when the player quits. */
  onQuit?(): void;
}

export interface OnlineOutcome extends Outcome {
  readonly seat: number;
  readonly ending: Ending;
}

/** Plays one peer of a match. Throws a UserError if the relay cannot be reached, or does not let it in. */
export async function playOnline({ rom, bundle }: Loaded, options: PeerOptions): Promise<OnlineOutcome> {
  const { invitation, create, settings = {}, name = '', spectate = false, delay, ticks } = options;
  const { room, token } = invitation;
  const hello = { room, token, digest: digestOf(bundle), settings, name, spectate, secret: randomToken(), create };
  const match = new Match(rom, { now, hello, delay, ticks });
  const address = socketAddress({ ...invitation, relay: options.address ?? invitation.relay });
  const connection = new RelayConnection(
    match,
    () => new WebSocket(address, SOCKET).on('error', () => {}) as unknown as Socket,
    now,
  );
  try {
    for (connection.poll(); !match.run && !match.ending; connection.poll()) await setTimeout(5);
    if (!match.run) throw new UserError(`${address.split('?')[0]}: ${match.ending!.reason}`);
    options.onWelcome?.();
    return await playMatch(match, connection, options);
  } finally {
    match.stop({ ok: false });
    connection.poll();
  }
}

async function playMatch(match: Match, connection: RelayConnection, options: PeerOptions): Promise<OnlineOutcome> {
  const link = linkOf(options.invitation);
  const createHooks = (session: OnlineSession): LoopHook[] => {
    const target = new OnlineTarget(match, session.run.ram.rom, {
      now,
      date: () => Date.now() / 1000,
      notify: (message) => session.notify(message),
      quit: () => session.quit(),
    });
    const feed = options.inputs === undefined ? undefined : new Feed(new FileFollower(options.inputs), target);
    return [{ beforeUpdate: () => connection.poll() }, { beforeUpdate: () => feed?.update() }];
  };
  const outcome = await play(
    { createSession: (services) => new OnlineSession(match, { ...options, ...services, link }), createHooks },
    options,
  );
  return { ...outcome, seat: match.seat, ending: match.ending ?? { ok: false } };
}
