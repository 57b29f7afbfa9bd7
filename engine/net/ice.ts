import { quote, UserError } from '../../common/errors.js';

/** A STUN or TURN server, as a browser takes it. Only a TURN server has a user and a password. */
export interface IceServer {
  readonly urls: string;
  readonly username?: string;
  readonly credential?: string;
}

/** The URIs of RFC 7064 and RFC 7065, with room for a user and a password before the host. A user may have colons. */
const ADDRESS =
  /^(stun|turns?):(?:\/\/)?(?:(.+):([^:]+)@)?([a-z\d.-]+|\[[a-f\d:]+\])(?::(\d+))?(\?transport=(?:udp|tcp))?$/i;
const [STUN, TURN] = ['stun:example.com:3478', 'turn:user:password@example.com:3478'];

export function parseIceServer(address: string): IceServer {
  const [, given, username, credential, host, port, transport = ''] = ADDRESS.exec(String(address).trim()) ?? [];
  const scheme = given?.toLowerCase();
  if (!scheme || (port && !(Number(port) >= 1 && Number(port) <= 65_535)))
    throw new UserError(`${quote(address)} is not an address such as ${STUN} or ${TURN}.`);
  const urls = `${scheme}:${host}${port ? `:${port}` : ''}${transport.toLowerCase()}`;
  if (scheme === 'stun' && (username || transport))
    throw new UserError(`a STUN server takes no user, password or transport. Write it as ${STUN}.`);
  if (scheme !== 'stun' && !username)
    throw new UserError(`a TURN server needs a user and a password. Write it as ${TURN}.`);
  return username ? { urls, username, credential } : { urls };
}
