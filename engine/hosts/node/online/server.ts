import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import { networkInterfaces } from 'node:os';
import proxyAddress from 'proxy-addr';
import serveStatic from 'serve-static';
import { type WebSocket, WebSocketServer } from 'ws';
import { UserError } from '../../../../common/errors.js';
import { statOf } from '../../../../common/node/disk.js';
import { answerWithPage, LOOPBACK, listen } from '../../../../common/node/serve.js';
import { randomToken } from '../../../../common/system/random.js';
import { now } from '../../../../common/system/time.js';
import { whyLinkIsLocal } from '../../../net/link.js';
import { LIMITS } from '../../../net/protocol.js';
import { guesserAt, spendGuess } from '../../../net/relay/guesses.js';
import { MemoryStore } from '../../../net/relay/journal.js';
import { Relay, UPDATE_INTERVAL } from '../../../net/relay/relay.js';
import { FolderStore } from './folder-store.js';

/** Milliseconds between two searches for what has expired. */
const SWEEP_INTERVAL = 60_000;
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
  /** The folder that rooms are kept in. Without it, they end with the relay. */
  readonly data?: string;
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
  /** With a reason, it ends every match. Without one, the rooms wait in their folder for the next relay. */
  close(reason?: string): void;
}

/** Puts a relay behind a WebSocket server. Any origin may connect, since a room's token is its only key. */
export async function startRelay(options: ServerOptions): Promise<RelayServer> {
  const { port, bind = LOOPBACK, data, onlyToken, roomsPerAddress } = options;
  const maxRoomsOf = (address: string): number =>
    roomsPerAddress ?? (isPrivate(address, 0) ? Infinity : ROOMS_PER_ADDRESS);
  const folder = data === undefined ? undefined : new FolderStore(data);
  const relay = new Relay({ now: clock, randomToken, store: folder ?? new MemoryStore(), onlyToken, maxRoomsOf });
  const guessers = new Map<string, number>();
  const server = createServer({ requestTimeout: 1000 * LIMITS.hello }, answerRequests(relay, options));
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: LIMITS.message,
    clientTracking: false,
    autoPong: false,
  });
  server.maxConnections = LIMITS.connections;
  server.on('upgrade', (request, socket, head) =>
    sockets.handleUpgrade(request, socket, head, (opened) => adopt(relay, opened, request, guessers)),
  );
  const url = `http://${hostOf(bind)}:${await listen(server, port, bind)}/`;
  const sweep = (): void => {
    folder?.deleteExpired();
    for (const [guesser, fullAt] of guessers) if (fullAt < now()) guessers.delete(guesser);
  };
  const timers = [setInterval(() => relay.update(), 1000 * UPDATE_INTERVAL), setInterval(sweep, SWEEP_INTERVAL)];
  return {
    relay,
    url,
    advice:
      whyLinkIsLocal(url) &&
      'Only this machine can reach it. To let others in, add --bind 0.0.0.0, or put a tunnel or proxy in front of it.',
    close(reason) {
      timers.forEach(clearInterval);
      if (reason === undefined) relay.suspend();
      else relay.close(reason);
      server.close();
      server.closeAllConnections();
    },
  };
}

/** The time of day, which goes on across a restart. Unlike `Date.now`, it does not jump while the relay runs. */
function clock(): number {
  return performance.timeOrigin / 1000 + now();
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

function adopt(relay: Relay, socket: WebSocket, request: IncomingMessage, guessers: Map<string, number>): void {
  const address = proxyAddress(request, isPrivate) ?? '';
  const isGuess = new URLSearchParams(request.url?.split('?')[1]).has('guess');
  const fullAt = isGuess ? spendGuess(guessers.get(guesserAt(address)), now()) : undefined;
  if (fullAt !== undefined) guessers.set(guesserAt(address), fullAt);
  const handler = relay.connect({
    address,
    mayGuess: fullAt !== undefined,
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
