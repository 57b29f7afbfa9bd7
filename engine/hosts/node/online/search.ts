import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../../../common/errors.js';
import { say } from '../../../../common/node/say.js';
import { defaultSeed } from '../../../../common/system/random.js';
import { now } from '../../../../common/system/time.js';
import type { AnyROM } from '../../../core/rom.js';
import { RelayConnection } from '../../../net/client/connection.js';
import { Search } from '../../../net/client/search.js';
import { specFor } from '../../../net/link.js';
import type { Wish } from '../../../net/protocol.js';
import { describeSearch } from '../../../play/online-lobby.js';
import { openSocket, type PeerOptions } from './play.js';

/** Asks a relay for a room, and says meanwhile what it is waiting for. */
export async function findRoom(
  rom: AnyROM,
  relay: string,
  wish: Wish,
): Promise<Pick<PeerOptions, 'invitation' | 'create'>> {
  const search = new Search(wish);
  const address = search.addressAt(relay);
  const connection = new RelayConnection(search, () => openSocket(address), now);
  let told: number | undefined;
  for (connection.poll(); !search.ending; connection.poll()) {
    if (search.waiting?.players !== told) say(`${describeSearch(search)} Ctrl-C cancels.`);
    told = search.waiting?.players;
    await sleep(20);
  }
  if (!search.found) throw new UserError(`${address.split('?')[0]}: ${search.ending.reason}`);
  const { room, token } = search.found;
  const choices = search.choicesFor(defaultSeed(rom));
  return {
    invitation: { game: rom.name, room, token, page: relay.replace(/^ws/, 'http') },
    create: choices && specFor(rom, choices),
  };
}
