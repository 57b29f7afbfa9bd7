import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { type WebSocket, WebSocketServer } from 'ws';
import { answerWithPage, LOOPBACK, listen } from '../../../../common/node/serve.js';
import { now } from '../../../../common/system/time.js';
import { LIMITS } from '../../../net/protocol.js';
import { Relay } from '../../../net/relay/relay.js';

/** Milliseconds between two checks for silent peers and empty rooms. */
const UPDATE_INTERVAL = 250;
/** Milliseconds that a closing socket has to deliver its last message. */
const CLOSE_TIMEOUT = 2000;

const NO_GAME = `<!doctype html><meta charset="utf-8"><title>rcade relay</title>
<p>This is an rcade relay. It has no game of its own, so give this link to <code>rcade join</code>, or ask the host for the game's page.`;

export interface ServerOptions {
  readonly port?: number;
  /** Default: loopback. */
  readonly bind?: string;
  /** For `rcade host`: the game's page, and the token of its one room. */
  readonly page?: string;
  readonly onlyToken?: string;
}

export interface RelayServer {
  readonly relay: Relay;
  readonly url: string;
  /** If other machines cannot reach the server, this says how to let them. */
  readonly advice: string | undefined;
  close(reason: string): void;
}

/** Puts a relay behind a WebSocket server. Any origin may connect, since a room's token is its only key. */
export async function startRelay({
  port,
  bind = LOOPBACK,
  page = NO_GAME,
  onlyToken,
}: ServerOptions): Promise<RelayServer> {
  const relay = new Relay({ now, onlyToken });
  const server = createServer({ requestTimeout: 1000 * LIMITS.hello }, (request, response) =>
    answerWithPage(request.url, response, page),
  );
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: LIMITS.message,
    clientTracking: false,
    autoPong: false,
  });
  server.maxConnections = LIMITS.connections;
  server.on('upgrade', (request, socket, head) =>
    sockets.handleUpgrade(request, socket, head, (opened) => adopt(relay, opened)),
  );
  const url = `http://${hostOf(bind)}:${await listen(server, port, bind)}/`;
  const timer = setInterval(() => relay.update(), UPDATE_INTERVAL);
  const isLoopback = /^(127\.|::1$|localhost$)/.test(bind);
  return {
    relay,
    url,
    advice: isLoopback
      ? 'Only this machine can reach it. To let others in, add --bind 0.0.0.0, or put a tunnel or proxy in front of it.'
      : undefined,
    close(reason) {
      clearInterval(timer);
      relay.close(reason);
      server.close();
      server.closeAllConnections();
    },
  };
}

function adopt(relay: Relay, socket: WebSocket): void {
  const handler = relay.connect({
    send: (text) => socket.send(text),
    get backlog() {
      return socket.bufferedAmount;
    },
    close() {
      socket.close();
      setTimeout(() => socket.terminate(), CLOSE_TIMEOUT).unref();
    },
  });
  socket.on('message', (data) => handler.hear(String(data)));
  // A proxy may send WebSocket pings. Answers to a flood of them must not pile up.
  socket.on('ping', (data) => socket.bufferedAmount <= LIMITS.backlog && socket.pong(data));
  socket.on('error', () => handler.closed());
  socket.on('close', () => handler.closed());
}

/** Nobody can connect to 0.0.0.0, so a link names this machine's first external address. */
function hostOf(bind: string): string {
  if (bind !== '0.0.0.0' && bind !== '::') return bind.includes(':') ? `[${bind}]` : bind;
  const addresses = Object.values(networkInterfaces()).flat();
  return addresses.find((it) => it?.family === 'IPv4' && !it.internal)?.address ?? LOOPBACK;
}
