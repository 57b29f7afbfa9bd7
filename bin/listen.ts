import { createInterface } from 'node:readline';
import { Command } from 'commander';
import { say } from '../common/node/say.js';
import { Listener } from '../inputs/files/listen.js';
import { withJson } from './options.js';
import { printJson } from './output.js';

const command = new Command('listen')
  .description('append each line that you type to an input file, with a timestamp, for a game in another terminal')
  .option('--inputs <csv>', 'the file to append to', 'inputs.csv');

export default withJson(command).action(async ({ inputs, json }: { inputs: string; json?: boolean }) => {
  const listener = new Listener(inputs);
  const interactive = process.stdin.isTTY;
  if (interactive)
    say(`Each line is added to ${inputs}. Type keys such as "w", or a command such as /pause. Press Ctrl-D to stop.`);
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
