// The relay as a Cloudflare Worker. `rcade build --cloudflare` bundles this file.
import { randomToken } from '../../../common/system/random.js';
import { LIMITS } from '../../net/protocol.js';
import { guesserAt, spendGuess } from '../../net/relay/guesses.js';
import { Relay, UPDATE_INTERVAL } from '../../net/relay/relay.js';
import { ObjectStore } from './object-store.js';
import { acceptSocket, type Bindings, now, type Storage } from './platform.js';

/** The WebSocket close codes for a normal end, and for a message that is too long. */
const [NORMAL, TOO_LONG] = [1000, 1009];

export default {
  async fetch(request: Request, { ROOMS, ASSETS }: Bindings): Promise<Response> {
    if (request.headers.get('upgrade')?.toLowerCase() !== 'websocket')
      return ASSETS?.fetch(request) ?? new Response('This is an rcade relay.', { status: 404 });
    const room = new URL(request.url).searchParams.get('room');
    if (!room || room.length > 64) return new Response('The address names no room.', { status: 400 });
    return ROOMS.getByName(room).fetch(request);
  },
};

/** A Durable Object that deletes all it has stored when its alarm rings, after which it costs nothing. */
class Expiring {
  protected readonly storage: Storage;

  constructor({ storage }: { storage: Storage }) {
    this.storage = storage;
  }

  alarm(): Promise<void> {
    return this.storage.deleteAll();
  }
}

/** A relay for one room, or for one queue of strangers. */
export class RoomObject extends Expiring {
  readonly #bindings: Bindings;
  readonly #sockets = new Set<WebSocket>();
  /** It runs only while somebody is connected, since Cloudflare charges for an object that has a timer. */
  #running: { readonly relay: Relay; readonly timer: ReturnType<typeof setInterval> } | undefined;

  constructor(state: { storage: Storage }, bindings: Bindings) {
    super(state);
    this.#bindings = bindings;
  }

  async fetch(request: Request): Promise<Response> {
    const query = new URL(request.url).searchParams;
    const guesser = guesserAt(request.headers.get('cf-connecting-ip') ?? '');
    const mayGuess = query.has('guess') && (await this.#bindings.GUESSES.getByName(guesser).fetch(request.url)).ok;
    const [socket, response] = acceptSocket();
    const close = (code: number): void => {
      if (!this.#sockets.delete(socket)) return;
      socket.close(code);
      // The relay may be in the middle of something.
      queueMicrotask(() => {
        handler.closed();
        if (this.#sockets.size === 0) this.#stop();
      });
    };
    this.#sockets.add(socket);
    const handler = this.#start().connect({
      room: query.get('room')!,
      mayGuess,
      // Cloudflare does not say how much is waiting to be sent.
      backlog: 0,
      send: (text) => this.#sockets.has(socket) && socket.send(text),
      close: () => close(NORMAL),
    });
    socket.addEventListener('message', ({ data }) => {
      if (String(data).length > LIMITS.message) close(TOO_LONG);
      else if (this.#sockets.has(socket)) handler.hear(String(data));
    });
    for (const type of ['close', 'error']) socket.addEventListener(type, () => close(NORMAL));
    return response;
  }

  #start(): Relay {
    if (this.#running) return this.#running.relay;
    const relay = new Relay({ now, randomToken, store: new ObjectStore(this.storage) });
    this.#running = { relay, timer: setInterval(() => relay.update(), 1000 * UPDATE_INTERVAL) };
    return relay;
  }

  /** The room is in the store, and the next connection reads it from there. */
  #stop(): void {
    this.#running?.relay.update();
    clearInterval(this.#running?.timer);
    this.#running = undefined;
  }
}

/** Counts one address's tries at a code. */
export class GuessesObject extends Expiring {
  async fetch(): Promise<Response> {
    const fullAt = spendGuess(this.storage.kv.get('fullAt'), now());
    if (fullAt === undefined) return new Response(null, { status: 429 });
    this.storage.kv.put('fullAt', fullAt);
    await this.storage.setAlarm(1000 * fullAt);
    return new Response();
  }
}
