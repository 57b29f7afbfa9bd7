import { setTimeout } from 'node:timers/promises';
import { LOOPBACK } from '../../../../common/node/serve.js';
import { defaultSeed, randomToken } from '../../../../common/system/random.js';
import { now } from '../../../../common/system/time.js';
import { digestOf } from '../../../loader/digest.js';
import type { Loaded } from '../../../loader/load.js';
import { codeOf, newRoomKey } from '../../../net/code.js';
import { type Invitation, linkOf, type RoomChoices, specFor, urlOf } from '../../../net/link.js';
import { warnAboutLink } from '../../../play/online-lobby.js';
import { rememberPage } from '../../../storage/data-folder.js';
import { onlinePage } from '../../../tools/build/html.js';
import { type OnlineOutcome, type PeerOptions, playOnline } from './play.js';
import { type ServerOptions, startRelay } from './server.js';

/** Seconds that a host waits, after its own match has ended, for the other peers to finish. */
const LINGER = 30;

export interface HostOptions
  extends Omit<PeerOptions, 'invitation' | 'create'>,
    Pick<ServerOptions, 'bind'>,
    Partial<RoomChoices> {
  /** Somebody else's relay, in place of one of our own. */
  readonly relay?: string;
  /** The address that friends reach the game's page at. */
  readonly url?: string;
  announce(link: string, code: string, advice: string | undefined): void;
}

/** Makes a room and plays in it, on a relay of its own unless another is named. */
export async function hostMatch(cartridge: Loaded, options: HostOptions): Promise<OnlineOutcome> {
  const { rom, bundle } = cartridge;
  const { relay, url, port, bind } = options;
  const create = specFor(rom, { ...options, seed: options.seed ?? defaultSeed(rom) });
  for (const address of [relay, url]) if (address !== undefined) urlOf(address);
  const { room, token } = newRoomKey(randomToken);
  const digest = digestOf(bundle);
  const origin = rememberPage(cartridge, digest);
  const page =
    relay === undefined ? await onlinePage(bundle.entry, rom.title, { digest }, { origin, digest }) : undefined;
  const server = page === undefined ? undefined : await startRelay({ port, bind, page, onlyToken: token });
  const address = relay ?? ownAddress(server!.url, bind);
  const place = { page: url ?? relay?.replace(/^ws/, 'http') ?? server!.url, relay: url && relay };
  const invitation: Invitation = { game: rom.name, room, token, ...place };
  const link = linkOf(invitation);
  try {
    const outcome = await playOnline(cartridge, {
      ...options,
      // With a relay of our own, --port is the relay's.
      port: server ? 0 : port,
      invitation,
      address,
      create,
      onWelcome: () => options.announce(link, codeOf(invitation)!, (!url && server?.advice) || warnAboutLink(link)),
      onQuit: server && (() => server.close('the host has ended the match.')),
    });
    const deadline = now() + (outcome.crash ? 0 : LINGER);
    while (server && server.relay.population > 0 && now() < deadline) await setTimeout(50);
    return outcome;
  } finally {
    server?.close('the host has left.');
  }
}

/** A relay that listens on every interface has an external address in its link, but its host connects by loopback. */
function ownAddress(url: string, bind: string | undefined): string {
  return bind === '0.0.0.0' || bind === '::' ? url.replace(/\/\/.*:/, `//${LOOPBACK}:`) : url;
}
