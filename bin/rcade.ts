#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { types } from 'node:util';
import { Command, CommanderError } from 'commander';
import { packageRoot } from '../common/node/package-root.js';
import { isFailure } from '../engine/core/cartridge-error.js';
import { detectProxiesWith } from '../engine/state/index.js';
import { fail, failureFields, printJson, reportFailure } from './output.js';

const COMMANDS: Readonly<Record<string, () => Promise<{ default: Command }>>> = {
  run: () => import('./run.js'),
  listen: () => import('./listen.js'),
  replay: () => import('./replay.js'),
  verify: () => import('./verify.js'),
  render: () => import('./render.js'),
  check: () => import('./check.js'),
  explore: () => import('./explore.js'),
  studio: () => import('./studio.js'),
  host: () => import('./host.js'),
  join: () => import('./join.js'),
  relay: () => import('./relay.js'),
  new: () => import('./new.js'),
  list: () => import('./list.js'),
  build: () => import('./build.js'),
};

async function runCommand(): Promise<void> {
  const { version, description } = JSON.parse(readFileSync(join(packageRoot(), 'package.json'), 'utf8'));
  const program = new Command('rcade').description(description).version(version).exitOverride();
  // Loading only the command that is asked for keeps start-up short.
  const asked = Object.keys(COMMANDS).filter((name) => name === process.argv[2]);
  for (const name of asked.length > 0 ? asked : Object.keys(COMMANDS)) {
    program.addCommand((await COMMANDS[name]!()).default.exitOverride());
  }
  await program.parseAsync();
}

detectProxiesWith(types.isProxy);

// A closed pipe, as with `| head`, or a terminal that has hung up must not end a run before it is recorded.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

// Standard output is for JSON alone, whatever a cartridge logs.
const json = process.argv.includes('--json');
if (json) globalThis.console = new console.Console(process.stderr);

runCommand().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    if (error.exitCode !== 0) fail(2);
  } else if (isFailure(error)) {
    const message = reportFailure(error);
    if (json) printJson(failureFields(error, message));
  } else {
    throw error;
  }
});
