// Serves the page, and keeps a board for each day. See docs/publishing.md#leaderboards.
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import serveStatic from 'serve-static';
import * as v from 'valibot';
import { Judge } from './judge.js';
import { Scores } from './scores.js';

const { HOST = '127.0.0.1', PORT = '8080', DATABASE = 'scores.db' } = process.env;
/** In bytes. Two minutes of twenty presses a second take a tenth of this. */
const MAX_BODY = 1_000_000;
const HOUR = 3_600_000;

const submission = v.object({
  name: v.pipe(v.string(), v.nonEmpty(), v.maxLength(20)),
  day: v.string(),
  replay: v.string(),
});

type Answer = readonly [status: number, body: object];

const scores = new Scores(DATABASE);
const judge = new Judge();
const servePage = serveStatic('dist/page');

/** A game may begin before midnight and end long after it, and a player's clock may be a little fast. */
function isOpen(day: string): boolean {
  return [-24, 0, 1].some((hours) => day === new Date(Date.now() + hours * HOUR).toISOString().slice(0, 10));
}

async function submit(request: IncomingMessage): Promise<Answer> {
  // Node reads no more of a body than its stated length.
  if (!(Number(request.headers['content-length']) <= MAX_BODY))
    return [413, { error: `a run must state its length, which may be up to ${MAX_BODY} bytes.` }];
  const { success, output: run } = v.safeParse(submission, await json(request).catch(() => undefined));
  if (!success) return [400, { error: 'a run is JSON with a name of 1 to 20 characters, a day and a replay.' }];
  if (!isOpen(run.day)) return [422, { error: "that day's board is not open. Check your device's clock." }];
  if (judge.isBusy) return [503, { error: 'too many runs are waiting.' }];
  const verdict = await judge.judge(run);
  if ('error' in verdict) return [422, verdict];
  scores.add({ ...run, ...verdict });
  return [201, verdict];
}

async function answer(request: IncomingMessage): Promise<Answer> {
  const { pathname, searchParams } = new URL(request.url!, 'http://localhost');
  if (pathname === '/runs')
    return request.method === 'POST' ? submit(request) : [200, scores.board(searchParams.get('day') ?? '')];
  const [, id] = /^\/runs\/(\d+)$/.exec(pathname) ?? [];
  const replay = id && scores.replay(Number(id));
  return replay ? [200, { replay }] : [404, { error: 'there is nothing at this address.' }];
}

function fail(error: unknown): Answer {
  console.error(error);
  return [500, { error: 'the server has failed.' }];
}

const server = createServer((request, response) =>
  servePage(request, response, async () => {
    const [status, body] = await answer(request).catch(fail);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  }),
);
server.listen(Number(PORT), HOST, () => console.log(`http://${HOST}:${(server.address() as AddressInfo).port}/`));
