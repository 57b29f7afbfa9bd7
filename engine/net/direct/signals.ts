// Peers exchange only the few fields that a data channel needs, and each end writes the other's SDP itself.
// So a peer cannot slip a candidate, a host's name or a stream of media into a description.
import { MAX_PACKET } from './packet.js';

const DESCRIPTION = /^description ([\w+/]{4,256}) ([\w+/]{22,256}) (sha-\d+ [\dA-F:]+)$/i;
/** The start of a candidate of RFC 8839. Its address is an IP address, or a name that only the local network knows. */
const CANDIDATE =
  /^candidate:[\w+/]+ 1 udp \d+ ([\d.]+|[a-f\d]*:[a-f\d:.]+|[\w-]+\.local) \d+ typ (host|srflx|relay)\b/i;

/** The signal for this end's offer or answer. */
export function descriptionSignal(sdp: string): string {
  const field = (name: string): string | undefined => new RegExp(`^a=${name}:(.*)`, 'm').exec(sdp)?.[1];
  return ['description', field('ice-ufrag'), field('ice-pwd'), field('fingerprint')].join(' ');
}

/** The other end's SDP, if the signal is a description. */
export function sdpOf(signal: string, type: 'offer' | 'answer'): string | undefined {
  const [, user, password, fingerprint] = DESCRIPTION.exec(signal) ?? [];
  if (!user) return undefined;
  return `v=0
o=- 0 0 IN IP4 0.0.0.0
s=-
t=0 0
a=group:BUNDLE 0
m=application 9 UDP/DTLS/SCTP webrtc-datachannel
c=IN IP4 0.0.0.0
a=mid:0
a=ice-options:trickle
a=ice-ufrag:${user}
a=ice-pwd:${password}
a=fingerprint:${fingerprint}
a=setup:${type === 'offer' ? 'actpass' : 'active'}
a=sctp-port:5000
a=max-message-size:${MAX_PACKET}
`.replaceAll('\n', '\r\n');
}

/**
 * A candidate as it may be sent or accepted, or undefined if it may not.
 * Its related address is blanked, because that of a TURN candidate is the player's own.
 */
export function allowedCandidate(text: string, onlyTurn: boolean): string | undefined {
  const [candidate, address, type] = CANDIDATE.exec(text) ?? [];
  if (!candidate || (onlyTurn && (type !== 'relay' || /\.local$/i.test(address!)))) return undefined;
  return type === 'host' ? candidate : `${candidate} raddr 0.0.0.0 rport 0`;
}
