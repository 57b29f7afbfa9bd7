import { DirectPaths } from '../../engine/net/direct/direct-paths.js';
import { brawl, Network } from './network.js';

/** A network whose peers also have channels to each other, which lose packets and reorder them. */
export class DirectNetwork extends Network {
  /** `loss` is the share of packets that is lost, on the channels and on the way to and from the relay. */
  conditions = { latency: 0.02, jitter: 0, loss: 0 };
  channels = [];
  #packets = [];

  /** `forge` gives the packets that a peer sends in place of each true one. */
  join({ isDirect = true, forge = (packet) => [packet], ...options } = {}) {
    const direct = (context) => new DirectPaths(context, (channel) => this.#open(peer, channel));
    const peer = Object.assign(super.join({ ...options, ...(isDirect && { direct }) }), { forge });
    return peer;
  }

  /**
   * TCP sends a lost segment again, and all that follows waits for it. This is its quickest recovery (RFC 8985),
   * which takes a round trip and a quarter. A timeout would take longer.
   */
  delayOf(peer) {
    let delay = super.delayOf(peer);
    while (this.rng.next() < this.conditions.loss) delay += 2.5 * peer.latency;
    return delay;
  }

  run(seconds, each = () => {}) {
    return super.run(seconds, (peer) => {
      const isDue = ({ at, to }) => to.peer === peer && at <= this.time + 1e-9;
      const due = this.#packets.filter(isDue);
      this.#packets = this.#packets.filter((packet) => packet.to.isOpen && !isDue(packet));
      for (const { to, text } of due) if (to.isOpen) to.receive(text);
      each(peer);
    });
  }

  /** The two ends find each other by their signals, which go through the relay. */
  #open(peer, { isCaller, signal, receive }) {
    const channel = { peer, receive, isOpen: true, other: undefined };
    const id = `${this.channels.push(channel) - 1}`;
    if (isCaller) signal(id);
    return {
      hearSignal: (text) => {
        channel.other = this.channels[text];
        if (!isCaller) signal(id);
      },
      send: (text) => {
        const { latency, jitter, loss } = this.conditions;
        if (!channel.isOpen || !channel.other) return;
        for (const packet of peer.forge(JSON.parse(text), peer.match)) {
          const at = this.time + latency + jitter * this.rng.next();
          if (this.rng.next() >= loss) this.#packets.push({ at, to: channel.other, text: JSON.stringify(packet) });
        }
      },
      close: () => Object.assign(channel, { isOpen: false }),
    };
  }
}

export const quantile = (samples, share) => samples.toSorted((a, b) => a - b)[Math.floor(share * samples.length)] ?? 0;

/**
 * Two players who are 100 ms from the relay and 20 ms from each other each make ten rows a second. Returns, in ticks,
 * how late each row came to the other player, how much each rollback ran again, and the input delay.
 */
export function measurePaths({ isDirect, seconds, delay, ...conditions }) {
  const network = new DirectNetwork(brawl({ framerate: 60 }), { players: 2 });
  Object.assign(network.conditions, conditions);
  const peers = [1, 2].map(() => {
    const peer = network.join({ latency: 0.1, isDirect, delay });
    network.run(2.5);
    return peer;
  });
  const [lateness, rollbacks, seen] = [[], [], new Set()];
  for (const { match } of peers) {
    const { inputs, debug } = match.run.ram;
    let count = debug.rollbacks;
    inputs.watch(({ added, ticks = added.map(({ tick }) => tick) }) => {
      if (debug.rollbacks > count) rollbacks.push(debug.rollbackDepth.last);
      count = debug.rollbacks;
      for (const { tick, player, value } of ticks.flatMap((it) => inputs.at(it))) {
        if (player === match.seat || seen.has(value)) continue;
        seen.add(value);
        lateness.push(Math.max(0, match.present - tick));
      }
    });
  }
  let made = 0;
  network.run(seconds, (peer) => network.rng.next() < 10 / 120 && peer.act('text', `${made++}`)).run(2);
  const { match } = peers[0];
  return { made, lateness, rollbacks, delay: match.inputTick - match.present };
}
