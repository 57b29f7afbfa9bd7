import { UserError } from '../../../common/errors.js';
import { type PageMessage, parseServerMessage, type ServerMessage } from '../protocol.js';

/** Milliseconds between two attempts to reconnect. */
const RETRY_INTERVAL = 1000;

interface SocketListener {
  /** The next message or close waits until the promise has settled. */
  onMessage(message: ServerMessage): Promise<void>;
  onClose(): void;
  onError(error: unknown): void;
}

/** The page's WebSocket to the studio's server. It reconnects whenever it is closed. */
export class ReconnectingSocket {
  readonly #listener: SocketListener;
  #socket: WebSocket;
  #queue = Promise.resolve();

  constructor(listener: SocketListener) {
    this.#listener = listener;
    this.#socket = this.#connect();
  }

  /** Returns false if the socket is not open. */
  send(message: PageMessage): boolean {
    const isOpen = this.#socket.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }

  #connect(): WebSocket {
    const socket = new WebSocket(`ws://${location.host}/`);
    socket.onmessage = ({ data }) => this.#enqueue(() => this.#receive(data));
    socket.onclose = () => {
      this.#enqueue(() => this.#listener.onClose());
      setTimeout(() => {
        this.#socket = this.#connect();
      }, RETRY_INTERVAL);
    };
    return socket;
  }

  #receive(data: unknown): Promise<void> {
    const message = parseServerMessage(data);
    if (!message) throw new UserError('The server is another version of rcade. Save your edits, and reload this page.');
    return this.#listener.onMessage(message);
  }

  #enqueue(work: () => void | Promise<void>): void {
    this.#queue = this.#queue.then(work).catch((error) => this.#listener.onError(error));
  }
}
