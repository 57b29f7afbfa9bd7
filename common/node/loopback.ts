import { createServer, type IncomingMessage, type Server } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import { answerWithPage, LOOPBACK, listen } from './serve.js';

/** Serves one page and its WebSockets on loopback. Requests from other sites' pages are refused. */
export class LoopbackServer {
  readonly #server: Server;
  readonly #sockets: WebSocketServer;

  constructor(page: string, maxPayload: number, onTab: (tab: WebSocket) => void) {
    this.#server = createServer((request, response) => {
      if (isOwn(request)) answerWithPage(request.url, response, page);
      else response.writeHead(403).end();
    });
    this.#sockets = new WebSocketServer({ noServer: true, maxPayload });
    this.#server.on('upgrade', (request, socket, head) => {
      socket.on('error', () => socket.destroy());
      if (!isOwn(request) || request.headers.origin === undefined) socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
      else this.#sockets.handleUpgrade(request, socket, head, (tab) => onTab(tab.on('error', () => tab.terminate())));
    });
  }

  get tabs(): ReadonlySet<WebSocket> {
    return this.#sockets.clients;
  }

  /** Returns the page's address. */
  async open(port?: number): Promise<string> {
    return `http://${LOOPBACK}:${await listen(this.#server, port)}/`;
  }

  close(): void {
    for (const tab of this.tabs) tab.terminate();
    this.#server.close();
    this.#server.closeAllConnections();
  }
}

/** Checks the Host and Origin headers, because another site could reach loopback through DNS rebinding. */
function isOwn({ headers: { host = '', origin = `http://${host}` } }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && origin === `http://${host}`;
}
