import { Command } from 'commander';
import { bundledGames } from '../engine/loader/find.js';
import { load } from '../engine/loader/load.js';
import { knownCartridges } from '../engine/storage/data-folder.js';
import { withJson } from './options.js';
import { print, printJson } from './output.js';

const command = new Command('list').description('list the bundled games, and the cartridges that you have run');

export default withJson(command).action(async ({ json }: { json?: boolean }) => {
  const bundled = bundledGames();
  for (const [game, entry] of bundled) {
    const { screen, players, settings } = (await load(entry)).rom;
    const seats = players === 1 ? '1 player' : `up to ${players} players`;
    const defaults = Object.entries(settings).map(([name, value]) => `${name}=${value}`);
    const columns = [game.padEnd(10), `${screen.width}x${screen.height}`.padEnd(8), seats.padEnd(16), ...defaults];
    if (json) printJson({ game, bundled: true, screen, players, settings });
    else print(columns.join(' ').trimEnd());
  }
  // The user's own cartridges are not loaded, because listing them should run none of their code.
  for (const { name: game, entry: path } of knownCartridges()) {
    if (bundled.get(game) === path) continue;
    if (json) printJson({ game, bundled: false, path });
    else print(`${game.padEnd(10)} ${path}`);
  }
});
