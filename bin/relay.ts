import { join } from 'node:path';
import { Command } from 'commander';
import { say } from '../common/node/say.js';
import { onStopSignal } from '../common/node/signals.js';
import { now } from '../common/system/time.js';
import {
  type RelayServer,
  ROOMS_PER_ADDRESS,
  type ServerOptions,
  startRelay,
} from '../engine/hosts/node/online/server.js';
import { LIMITS } from '../engine/net/protocol.js';
import { dataFolder } from '../engine/storage/data-folder.js';
import { type OutputFlags, wholeNumber, withBindFlag, withJson, withPortFlag } from './options.js';
import { announce } from './output.js';

/** In seconds. */
const DEFAULT_DRAIN = 3600;

interface Flags extends OutputFlags, Pick<ServerOptions, 'port' | 'bind' | 'pages' | 'data' | 'roomsPerAddress'> {
  readonly drain?: number;
}

/** The first signal lets the running matches finish, for `seconds` at most. A second signal stops the relay at once. */
function drainOnSignal(server: RelayServer, seconds: number): void {
  const { relay } = server;
  let deadline = Infinity;
  const closeWhenDone = (): void => {
    if (relay.matches === 0 || now() >= deadline) server.close();
    else setTimeout(closeWhenDone, 100);
  };
  onStopSignal(() => {
    if (relay.draining) {
      deadline = 0;
      return;
    }
    deadline = now() + seconds;
    relay.draining = true;
    const matches = relay.matches === 1 ? '1 match' : `${relay.matches} matches`;
    if (relay.matches > 0)
      say(
        `Waiting up to ${seconds} s for ${matches} to finish. Press Ctrl-C again to stop now, and keep the rooms for the next start.`,
      );
    closeWhenDone();
  });
}

const command = new Command('relay')
  .description('serve rooms for online matches of any game')
  .option('--pages <folder>', 'also serve the built pages in this folder')
  .option('--data <folder>', 'where rooms are kept across a restart (default: in the data folder)')
  .option(
    '--rooms-per-address <n>',
    `how many rooms one address may have open (default: ${ROOMS_PER_ADDRESS} for a public address)`,
    wholeNumber(1, LIMITS.rooms),
  )
  .option(
    '--drain <seconds>',
    `when stopped, how long to let running matches finish (default: ${DEFAULT_DRAIN})`,
    wholeNumber(0, 86_400),
  );

export default withJson(withBindFlag(withPortFlag(command))).action(async (flags: Flags) => {
  const server = await startRelay({ ...flags, data: flags.data ?? join(dataFolder(), 'rooms') });
  drainOnSignal(server, flags.drain ?? DEFAULT_DRAIN);
  announce('Give this to "rcade host --relay". Ctrl-C stops it.', server.url, server.advice, flags);
});
