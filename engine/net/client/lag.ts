import type { Socket } from './connection.js';

/** Both are in seconds. */
export interface Lag {
  /** What is added to a round trip, on average. */
  readonly delay: number;
  /** How far a round trip may be from that average, either way. */
  readonly jitter: number;
}

export interface LagTools {
  random(): number;
  /** Calls `work` after this many seconds. */
  schedule(work: () => void, seconds: number): void;
}

/** Wraps a socket so that it behaves like a slower link. As with TCP, everything still arrives in order. */
export function withLag(socket: Socket, { delay, jitter }: Lag, { random, schedule }: LagTools): Socket {
  const oneWay = (): ((work: () => void) => void) => {
    const queue: { readonly work: () => void; isDue: boolean }[] = [];
    return (work) => {
      const item = { work, isDue: false };
      queue.push(item);
      const deliver = (): void => {
        item.isDue = true;
        while (queue[0]?.isDue) queue.shift()!.work();
      };
      schedule(deliver, (delay + jitter * (2 * random() - 1)) / 2);
    };
  };
  const [outgoing, incoming] = [oneWay(), oneWay()];
  return {
    addEventListener: (type, listener) => socket.addEventListener(type, (event) => incoming(() => listener(event))),
    send: (text) => outgoing(() => socket.send(text)),
    close: () => outgoing(() => socket.close()),
  };
}
