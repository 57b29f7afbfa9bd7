import { Command } from 'commander';
import { onStopSignal } from '../common/node/signals.js';
import { startRelay } from '../engine/hosts/node/online/server.js';
import { withBindFlag, withJson, withPortFlag } from './options.js';
import { announce } from './output.js';

const command = new Command('relay').description('serve rooms for online matches of any game');

export default withJson(withBindFlag(withPortFlag(command))).action(
  async (flags: { port?: number; bind?: string; json?: boolean }) => {
    const server = await startRelay(flags);
    onStopSignal(() => server.close('the relay has been stopped.'));
    announce('Give this to "rcade host --relay". Ctrl-C stops it.', server.url, server.advice, flags);
  },
);
