import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import type { Steps } from '../../../common/steps.js';
import { WorkQueue } from '../../core/work-queue.js';
import { LIMITS, type PeerMessage, type PieceMessage, type RelayMessage } from '../protocol.js';
import type { Referee } from './referee.js';

/** Work on a checkpoint is finished at once after this many seconds, because the relay waits only 2 s for a piece. */
const DEADLINE = 1.25;

interface Download {
  readonly tick: number;
  readonly hash: string;
  /** Undefined until the first has been asked for. */
  pieces?: string[];
}

/** Carries checkpoints over one connection: this peer's own to the relay, and those of others from it. */
export class Courier {
  readonly #send: (...message: PeerMessage) => void;
  readonly #work: WorkQueue;
  #upload: { readonly tick: number; readonly text: string } | undefined;
  #download: Download | undefined;
  /** The last checkpoint that passed its check. */
  #checked: { readonly tick: number; readonly bytes: Uint8Array } | undefined;

  constructor(send: (...message: PeerMessage) => void, now: () => number) {
    this.#send = send;
    this.#work = new WorkQueue(now);
  }

  /** A `check` takes the place of any download that is under way. */
  hear(message: Extract<RelayMessage, { 0: 'fetch' | 'check' | 'piece' }>, referee: Referee): void {
    if (message[0] === 'fetch') this.#work.add('supply', this.#supply(message[1], message[2], referee));
    else if (message[0] === 'check') this.#download = { tick: message[1], hash: message[2] };
    else this.#receive(message, referee);
  }

  /** Call this at the end of a frame that began at `start`. A peer that is still joining does all of the work at once. */
  advance(start: number, isPlaying: boolean): void {
    if (isPlaying) this.#work.advance(start, DEADLINE);
    else this.#work.finish();
  }

  close(): void {
    this.#work.clear();
  }

  /** Begins to fetch the checkpoint that is to be checked, unless it is of a later tick than this. */
  fetchUpTo(tick: number): void {
    const download = this.#download;
    if (!download || download.pieces || download.tick > tick) return;
    download.pieces = [];
    this.#send('fetch', download.tick, 0);
  }

  /** The checkpoint of this tick, if it is the last one that passed its check. */
  checkedAt(tick: number): Uint8Array | undefined {
    return this.#checked?.tick === tick ? this.#checked.bytes : undefined;
  }

  /** Answers the relay's request for a piece. A count of 0 says that this peer has no such checkpoint to give. */
  *#supply(tick: number, index: number, referee: Referee): Steps<void> {
    if (this.#upload?.tick !== tick) {
      const text = toBase64url((yield* referee.checkpointAt(tick)) ?? new Uint8Array());
      this.#upload = { tick, text: text.length <= LIMITS.piece * LIMITS.pieces ? text : '' };
    }
    const { text } = this.#upload;
    const count = Math.ceil(text.length / LIMITS.piece);
    this.#send('piece', tick, index, count, text.slice(index * LIMITS.piece, (index + 1) * LIMITS.piece));
  }

  #receive([, tick, index, count, text]: PieceMessage, referee: Referee): void {
    const download = this.#download;
    if (download?.tick !== tick || download.pieces?.length !== index) return;
    if (download.pieces.push(text) < count) {
      this.#send('fetch', tick, index + 1);
      return;
    }
    this.#download = undefined;
    this.#work.add('check', this.#check(download, referee));
  }

  *#check({ tick, hash, pieces }: Download, referee: Referee): Steps<void> {
    const bytes = decode(pieces!.join(''));
    const isValid = yield* referee.accepts(bytes, tick, hash);
    if (isValid) this.#checked = { tick, bytes };
    this.#send('checked', tick, isValid);
  }
}

function decode(text: string): Uint8Array {
  try {
    return fromBase64url(text);
  } catch {
    return new Uint8Array();
  }
}
