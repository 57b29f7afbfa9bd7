import type { Channel, ChannelOptions } from '../../net/direct/direct-link.js';
import { type Direct, DirectPaths } from '../../net/direct/direct-paths.js';
import { allowedCandidate, descriptionSignal, sdpOf } from '../../net/direct/signals.js';
import type { IceServer } from '../../net/ice.js';

/** How many signals a channel takes from the other end. All but one are candidates. */
const MAX_SIGNALS = 64;
/** With more bytes than this waiting, a packet would arrive too late to be of use. */
const MAX_BACKLOG = 16_384;

/** Direct paths over WebRTC. Strangers must not learn each other's addresses, so they connect only through TURN. */
export function directThrough(servers: readonly IceServer[]): Direct {
  return (context) => {
    const iceServers = servers.filter(({ urls }) => !context.isPublic || urls.startsWith('turn'));
    if (iceServers.length === 0) return undefined;
    return new DirectPaths(context, (options) => {
      try {
        return new DataChannel({ iceServers, iceTransportPolicy: context.isPublic ? 'relay' : 'all' }, options);
      } catch (error) {
        return void warn(error);
      }
    });
  };
}

/** A browser may have WebRTC turned off. Whatever fails, the match goes on through the relay. */
function warn(error: unknown): void {
  console.warn('A direct connection failed.', error);
}

class DataChannel implements Channel {
  readonly #connection: RTCPeerConnection;
  readonly #channel: RTCDataChannel;
  readonly #options: ChannelOptions;
  readonly #onlyTurn: boolean;
  #signals = 0;

  constructor(configuration: RTCConfiguration, options: ChannelOptions) {
    this.#options = options;
    this.#onlyTurn = configuration.iceTransportPolicy === 'relay';
    this.#connection = new RTCPeerConnection(configuration);
    this.#connection.onicecandidate = ({ candidate }) => {
      const allowed = allowedCandidate(candidate?.candidate ?? '', this.#onlyTurn);
      if (allowed) options.signal(allowed);
    };
    // The other end has no reason to open a second channel.
    this.#connection.ondatachannel = () => this.close();
    const unreliable = { ordered: false, maxRetransmits: 0 };
    this.#channel = this.#connection.createDataChannel('rows', { negotiated: true, id: 0, ...unreliable });
    this.#channel.onmessage = ({ data }) => options.receive(String(data));
    if (options.isCaller) this.#describe().catch(warn);
  }

  hearSignal(text: string): void {
    if (this.#signals++ < MAX_SIGNALS) this.#take(text).catch(warn);
  }

  send(text: string): void {
    if (this.#channel.readyState !== 'open' || this.#channel.bufferedAmount > MAX_BACKLOG) return;
    try {
      this.#channel.send(text);
    } catch (error) {
      warn(error);
    }
  }

  close(): void {
    this.#channel.onmessage = null;
    this.#connection.close();
  }

  /** The connection does these in the order of the calls, so a candidate waits for the description before it. */
  async #take(signal: string): Promise<void> {
    const type = this.#options.isCaller ? 'answer' : 'offer';
    const [sdp, candidate] = [sdpOf(signal, type), allowedCandidate(signal, this.#onlyTurn)];
    if (candidate) await this.#connection.addIceCandidate({ candidate, sdpMLineIndex: 0 });
    if (!sdp) return;
    await this.#connection.setRemoteDescription({ type, sdp });
    if (type === 'offer') await this.#describe();
  }

  async #describe(): Promise<void> {
    await this.#connection.setLocalDescription();
    this.#options.signal(descriptionSignal(this.#connection.localDescription!.sdp));
  }
}
