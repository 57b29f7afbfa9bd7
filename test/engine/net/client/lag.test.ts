import { expect, test } from 'vitest';
import { SeededRng } from '../../../../engine/core/rng.js';
import { withLag } from '../../../../engine/net/client/lag.js';

test('a round trip takes the delay, give or take the jitter, and nothing overtakes', () => {
  const rng = new SeededRng('lag');
  const [timers, trips] = [[], []];
  let [time, echo] = [0, undefined];
  const mirror = { addEventListener: (_, listener) => (echo = listener), send: (data) => echo({ data }) };
  const schedule = (work, seconds) => timers.push({ at: time + seconds, work });
  const socket = withLag(mirror, { delay: 0.15, jitter: 0.04 }, { random: () => rng.next(), schedule });
  socket.addEventListener('message', ({ data }) => trips.push([Number(data), time - Number(data)]));
  for (let sent = 0; sent < 200; sent++) schedule(() => socket.send(`${time}`), sent * 0.02);
  while (timers.length > 0) {
    const { at, work } = timers.sort((a, b) => a.at - b.at).shift();
    time = at;
    work();
  }
  const seconds = trips.map(([, trip]) => trip);
  expect(trips.map(([sent]) => sent)).toEqual(Array.from({ length: 200 }, (_, sent) => sent * 0.02));
  expect([Math.min(...seconds), Math.max(...seconds)]).toEqual([expect.closeTo(0.12, 1.5), expect.closeTo(0.18, 1.5)]);
});
