import { setTimeout } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { locate, UserError } from '../../../../common/errors.js';
import { randomToken } from '../../../../common/system/random.js';
import { now } from '../../../../common/system/time.js';
import { FileFollower } from '../../../../inputs/files/follow.js';
import type { Binding } from '../../../../inputs/keys.js';
import { isDate } from '../../../../inputs/timestamps.js';
import { CartridgeError } from '../../../core/cartridge-error.js';
import type { Settings } from '../../../core/types.js';
import { digestOf } from '../../../loader/digest.js';
import { orReport } from '../../../loader/failures.js';
import type { Loaded } from '../../../loader/load.js';
import { RelayConnection, type Socket } from '../../../net/client/connection.js';
import { type Ending, Match } from '../../../net/client/match.js';
import { Script } from '../../../net/client/script.js';
import { type Invitation, linkOf, socketAddress } from '../../../net/link.js';
import type { RoomSpec } from '../../../net/protocol.js';
import { OnlineSession } from '../../../play/online.js';
import type { DisplayOptions } from '../displays.js';
import type { Outcome } from '../play.js';
import { Recorder, type RecorderOptions } from '../recorder.js';
import { Stage } from '../stage.js';

/** The relay's longest message is 200 rows of text. Left to itself, ws waits 30 s for a silent relay to answer a close. */
const SOCKET = { maxPayload: 1_000_000, closeTimeout: 2000 };

export interface PeerOptions extends DisplayOptions, RecorderOptions {
  readonly invitation: Invitation;
  /** Where to connect, if not where the invitation says. */
  readonly address?: string;
  readonly create?: RoomSpec;
  /** Those to insist on. */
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
  const line = new RelayConnection(
    match,
    () => new WebSocket(address, SOCKET).on('error', () => {}) as unknown as Socket,
    now,
  );
  try {
    for (line.poll(); !match.run && !match.ending; line.poll()) await setTimeout(5);
    if (!match.run) throw new UserError(`${address.split('?')[0]}: ${match.ending!.reason}`);
    options.onWelcome?.();
    return await perform(match, line, options);
  } finally {
    match.stop({ ok: false });
    line.poll();
  }
}

async function perform(match: Match, line: RelayConnection, options: PeerOptions): Promise<OnlineOutcome> {
  const run = match.run!;
  const { ram } = run;
  const stage = new Stage();
  const quit = options.onQuit ?? ((): void => match.stop({ ok: true }));
  const toggleFullscreen = (): void => stage.opened.display?.toggleFullscreen?.();
  const link = linkOf(options.invitation);
  const session = new OnlineSession(match, {
    ...options,
    now,
    link,
    quit,
    toggleFullscreen,
    notify: (message) => stage.say(message),
  });
  const notify = (message: string): void => {
    session.screen.show(message);
    stage.say(message);
  };
  const recorder = new Recorder(options, notify);
  const pollScript =
    options.inputs === undefined ? undefined : follow(options.inputs, new Script(match, ram.rom, quit), notify);
  let crash: CartridgeError | undefined;
  try {
    await stage.run(ram.rom, options, notify, async () => {
      const { display, speaker } = stage.opened;
      session.speaker = speaker;
      recorder.claim(run);
      while (!match.ending) {
        const start = now();
        line.poll();
        display?.poll?.(start);
        for (const event of stage.events.splice(0)) session.hear(event);
        pollScript?.();
        const arrived = session.update();
        if (match.started) recorder.update(run, Math.min(match.confirmed, match.target), start);
        const frame = display && session.frame(arrived);
        if (frame) display.draw(frame);
        await stage.rest(start, arrived ? match.wait : undefined);
      }
      match.finish();
    });
  } catch (error) {
    if (!(error instanceof CartridgeError)) throw error;
    crash = error;
  }
  recorder.finish(run, crash?.replayLength ?? ram.ticks);
  const ending = match.ending ?? { ok: false };
  return {
    run,
    display: stage.opened.name,
    record: recorder.path,
    rollbacks: ram.debug.rollbacks,
    crash,
    seat: match.seat,
    ending,
  };
}

/** What has been sent cannot be taken back, so when the file is saved over, only the rows past its old end are new. */
function follow(path: string, script: Script, notify: (message: string) => void): () => void {
  const follower = new FileFollower(path);
  const began = Date.now() / 1000;
  let taken = 0;
  return () => {
    const news = orReport(notify, () => follower.poll(now()));
    for (const entry of news?.entries.slice(news.replaced ? taken : 0) ?? []) {
      if (entry.kind !== 'problem') taken++;
      if (entry.kind === 'stamped' && isDate(entry.timestamp) && entry.timestamp < began) continue;
      orReport(notify, () => locate(`${path}:${entry.line}`, () => script.add(entry)));
    }
    script.update();
  };
}
