// The parts of Cloudflare's runtime that the Worker uses.

export interface Storage {
  /** The synchronous side of an object's SQLite database. No message leaves the object until its writes are safe. */
  readonly kv: {
    get<T>(key: string): T | undefined;
    put(key: string, value: unknown): void;
    delete(key: string): void;
    list<T>(): Iterable<[key: string, value: T]>;
  };
  setAlarm(milliseconds: number): Promise<void>;
  deleteAll(): Promise<void>;
}

export interface Service {
  fetch(request: Request | string): Promise<Response>;
}

export interface Bindings {
  readonly ROOMS: { getByName(name: string): Service };
  readonly GUESSES: { getByName(name: string): Service };
  readonly ASSETS?: Service;
}

declare const WebSocketPair: new () => [WebSocket, WebSocket & { accept(): void }];

/** Opens a socket, and makes the response that hands its other end to the client. */
export function acceptSocket(): [WebSocket, Response] {
  const { 0: webSocket, 1: own } = new WebSocketPair();
  own.accept();
  return [own, new Response(null, { status: 101, webSocket } as ResponseInit)];
}

export function now(): number {
  return Date.now() / 1000;
}
