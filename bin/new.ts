import { resolve } from 'node:path';
import { Command } from 'commander';
import { createProject } from '../engine/tools/new/project.js';
import { withJson } from './options.js';
import { print, printJson } from './output.js';

const command = new Command('new')
  .description('make a project with a playable cartridge, types and a test')
  .argument('<name>', 'the folder to make, which also names the game');

export default withJson(command).action(async (folder: string, { json }: { json?: boolean }) => {
  const game = await createProject(folder);
  if (json) printJson({ game, path: resolve(folder), ok: true });
  else print(`Made ${folder}. Play it with: rcade run ${folder} --watch`);
});
