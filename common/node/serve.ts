import { once } from 'node:events';
import type { Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, UserError } from '../errors.js';
import { codeOf } from './disk.js';

export const LOOPBACK = '127.0.0.1';

/** Starts a server, and returns its port. */
export async function listen(server: Server, port = 0, address: string = LOOPBACK): Promise<number> {
  try {
    await once(server.listen(port, address), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (codeOf(error) === 'EADDRINUSE')
      throw new UserError(`cannot serve on port ${port}: it is in use. Choose another with --port, or 0 for any.`);
    throw new UserError(`cannot serve on ${address}, port ${port}: ${messageOf(error)}`);
  }
}

/** Answers `/` with the page, and any other path with 404. It never reads a file. */
export function answerWithPage(url: string | undefined, response: ServerResponse, page: string): void {
  const found = url?.split('?')[0] === '/';
  response.writeHead(found ? 200 : 404, {
    'content-type': 'text/html; charset=utf-8',
    'cache-control': 'no-store',
    'x-frame-options': 'DENY',
  });
  response.end(found ? page : '');
}
