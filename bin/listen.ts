import { createInterface } from 'node:readline';
import { Command } from 'commander';
import { say } from '../common/node/say.js';
import { Listener } from '../inputs/files/listen.js';
import { withJson } from './options.js';
import { printJson } from './output.js';

const command = new Command('listen')
  .description('append typed lines to an input file, timestamped, for a game in another terminal')
  .option('--inputs <csv>', 'the file to append to', 'inputs.csv');

export default withJson(command).action(async ({ inputs, json }: { inputs: string; json?: boolean }) => {
  const listener = new Listener(inputs);
  const interactive = process.stdin.isTTY;
  if (interactive) say(`Each line goes to ${inputs}: keys such as "w", or a command such as /pause. Ctrl-D ends.`);
  const lines = createInterface({
    input: process.stdin,
    output: interactive ? process.stderr : undefined,
    crlfDelay: Infinity,
  });
  if (interactive) lines.prompt();
  for await (const text of lines) {
    const line = { timestamp: Date.now() / 1000, text };
    listener.append(line);
    if (json) printJson(line);
    if (interactive) lines.prompt();
  }
});
