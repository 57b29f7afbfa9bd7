// Four peers press the keys of Duel's demo, on virtual clocks. How far does a remote tank jump between two of seat 1's frames?
import { readFileSync } from 'node:fs';
import { OnlineSession } from '../../engine/play/online-session.js';
import { Scene } from '../../engine/render/scene.js';
import duel from '../../games/duel/index.js';
import { Network } from '../support/network.js';
import { readReplay } from '../support/sitting.js';

const demo = readReplay(readFileSync('games/duel/demo.csv', 'utf8'), duel);

/** The true and the shown place of each tank in the frame that was drawn last, by seat. */
let tanks = new Map();
const { smooth } = Scene.prototype;
Scene.prototype.smooth = function (seat, truly) {
  const shown = smooth.call(this, seat, truly);
  if (this.constructor === Scene && seat > 1) tanks.set(seat, { truly, shown });
  return shown;
};

function framesOfFights(roundTrip) {
  const network = new Network(duel, { players: 4, seed: demo.seed });
  const [{ match }] = [1, 2, 3, 4].map((seat) => {
    const peer = network.join({ latency: roundTrip / 2 });
    network.run(1);
    return Object.assign(peer, { rows: demo.rows.filter(({ player }) => player === seat) });
  });
  const session = new OnlineSession(match, { now: () => network.time, link: '', notify() {} });
  const frames = [];
  let steps = 0;
  network.run(demo.ticks / duel.framerate, (peer) => {
    while (peer.rows[0]?.tick <= peer.match.inputTick) peer.match.act(peer.rows.shift());
    // The network takes two steps for each frame.
    if (peer.match !== match || ++steps % 2 > 0) return;
    tanks = new Map();
    session.frame(session.update());
    if (match.run.ram.objects.mode !== 'fight') frames.push(new Map());
    else if (tanks.size > 0) frames.push(tanks);
  });
  return frames;
}

function largestJump(frames, kind, round = (number) => number) {
  const jumps = frames.flatMap((frame, index) =>
    Array.from(frame, ([seat, tank]) => {
      const [from, to] = [(frames[index - 1]?.get(seat) ?? tank)[kind], tank[kind]];
      return Math.hypot(round(to.x) - round(from.x), round(to.y) - round(from.y));
    }),
  );
  return Number(Math.max(...jumps).toFixed(2));
}

console.table(
  [0, 150, 300].map((ping) => {
    const frames = framesOfFights(ping / 1000);
    return {
      'ping in ms': ping,
      'not smoothed': largestJump(frames, 'truly'),
      smoothed: largestJump(frames, 'shown'),
      'not smoothed, in whole pixels': largestJump(frames, 'truly', Math.floor),
      'smoothed, in whole pixels': largestJump(frames, 'shown', Math.floor),
    };
  }),
);
