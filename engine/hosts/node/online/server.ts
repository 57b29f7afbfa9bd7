import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { type WebSocket, WebSocketServer } from 'ws';
import { answerWithPage, LOOPBACK, listen } from '../../../../common/node/serve.js';
import { now } from '../../../../common/system/time.js';
import { LIMITS } from '../../../net/protocol.js';
import { Relay } from '../../../net/relay/relay.js';

/** Milliseconds between two looks at silent peers and empty rooms, and for a closing socket to take its last message. */
const [UPKEEP, FAREWELL] = [250, 2000];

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
  /** How to let others in, if they cannot come as it is. */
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
  const upkeep = setInterval(() => relay.update(), UPKEEP);
  const isLoopback = /^(127\.|::1$|localhost$)/.test(bind);
  return {
    relay,
    url,
    advice: isLoopback
      ? 'Only this machine can reach it. To let others in, add --bind 0.0.0.0, or put a tunnel or proxy in front of it.'
      : undefined,
    close(reason) {
      clearInterval(upkeep);
      relay.close(reason);
      server.close();
      server.closeAllConnections();
    },
  };
}

function adopt(relay: Relay, socket: WebSocket): void {
  const guest = relay.connect({
    send: (text) => socket.send(text),
    get backlog() {
      return socket.bufferedAmount;
    },
    close() {
      socket.close();
      setTimeout(() => socket.terminate(), FAREWELL).unref();
    },
  });
  socket.on('message', (data) => guest.hear(String(data)));
  // A proxy may send WebSocket pings. Answers to a flood of them must not pile up.
  socket.on('ping', (data) => socket.bufferedAmount <= LIMITS.backlog && socket.pong(data));
  socket.on('error', () => guest.gone());
  socket.on('close', () => guest.gone());
}

/** Nobody can dial "every address", so a link names this machine's first outside one. */
function hostOf(bind: string): string {
  if (bind !== '0.0.0.0' && bind !== '::') return bind.includes(':') ? `[${bind}]` : bind;
  const addresses = Object.values(networkInterfaces()).flat();
  return addresses.find((it) => it?.family === 'IPv4' && !it.internal)?.address ?? LOOPBACK;
}
