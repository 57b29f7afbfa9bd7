import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import { networkInterfaces } from 'node:os';
import proxyAddress from 'proxy-addr';
import serveStatic from 'serve-static';
import { type WebSocket, WebSocketServer } from 'ws';
import { UserError } from '../../../../common/errors.js';
import { statOf } from '../../../../common/node/disk.js';
import { answerWithPage, LOOPBACK, listen } from '../../../../common/node/serve.js';
import { now } from '../../../../common/system/time.js';
import { whyLinkIsLocal } from '../../../net/link.js';
import { LIMITS } from '../../../net/protocol.js';
import { Relay } from '../../../net/relay/relay.js';

/** Milliseconds between two checks for silent peers and empty rooms. */
const UPDATE_INTERVAL = 250;
/** Milliseconds that a closing socket has to deliver its last message. */
const CLOSE_TIMEOUT = 2000;
export const ROOMS_PER_ADDRESS = 20;

/** A request from such an address may come from a proxy, whose X-Forwarded-For header is believed. */
const isPrivate = proxyAddress.compile(['loopback', 'linklocal', 'uniquelocal']);

const NO_GAME = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>rcade relay</title>
<p>This is an rcade relay, and it has no game at this address. Ask the host for the game's page, or run
<code>rcade join "the link"</code>, with the double quotes.`;

export interface ServerOptions {
  readonly port?: number;
  /** Default: loopback. */
  readonly bind?: string;
  /** A folder of files to serve. */
  readonly pages?: string;
  /** Default: ROOMS_PER_ADDRESS for a public address. A private one, which may be a proxy's, has no limit. */
  readonly roomsPerAddress?: number;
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
export async function startRelay(options: ServerOptions): Promise<RelayServer> {
  const { port, bind = LOOPBACK, onlyToken, roomsPerAddress } = options;
  const maxRoomsOf = (address: string): number =>
    roomsPerAddress ?? (isPrivate(address, 0) ? Infinity : ROOMS_PER_ADDRESS);
  const relay = new Relay({ now, onlyToken, maxRoomsOf });
  const server = createServer({ requestTimeout: 1000 * LIMITS.hello }, answerRequests(relay, options));
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: LIMITS.message,
    clientTracking: false,
    autoPong: false,
  });
  server.maxConnections = LIMITS.connections;
  server.on('upgrade', (request, socket, head) =>
    sockets.handleUpgrade(request, socket, head, (opened) => adopt(relay, opened, request)),
  );
  const url = `http://${hostOf(bind)}:${await listen(server, port, bind)}/`;
  const timer = setInterval(() => relay.update(), UPDATE_INTERVAL);
  return {
    relay,
    url,
    advice:
      whyLinkIsLocal(url) &&
      'Only this machine can reach it. To let others in, add --bind 0.0.0.0, or put a tunnel or proxy in front of it.',
    close(reason) {
      clearInterval(timer);
      relay.close(reason);
      server.close();
      server.closeAllConnections();
    },
  };
}

function answerRequests(relay: Relay, { pages, page = NO_GAME }: ServerOptions): RequestListener {
  if (pages !== undefined && !statOf(pages)?.isDirectory()) throw new UserError(`--pages: ${pages} is not a folder.`);
  const serveFile = pages === undefined ? undefined : serveStatic(pages, { extensions: ['html'] });
  return (request, response) => {
    if (request.url?.split('?')[0] === '/health') {
      const { draining, rooms, population } = relay;
      response.writeHead(draining ? 503 : 200, { 'content-type': 'application/json', 'cache-control': 'no-store' });
      response.end(`${JSON.stringify({ ok: !draining, rooms, peers: population })}\n`);
    } else if (serveFile) {
      serveFile(request, response, (error) => {
        if (!error) answerWithPage(request.url, response, page);
        else if (response.headersSent) response.destroy();
        else response.writeHead(error.status).end();
      });
    } else {
      answerWithPage(request.url, response, page);
    }
  };
}

function adopt(relay: Relay, socket: WebSocket, request: IncomingMessage): void {
  const handler = relay.connect({
    address: proxyAddress(request, isPrivate),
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
