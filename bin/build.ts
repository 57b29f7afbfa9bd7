import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Command } from 'commander';
import { alreadyExists, onDisk, replaceFile, statOf } from '../common/node/disk.js';
import { digestOf } from '../engine/loader/digest.js';
import { findGame } from '../engine/loader/find.js';
import { load } from '../engine/loader/load.js';
import { rememberCartridge } from '../engine/storage/data-folder.js';
import { isGamePage } from '../engine/tools/build/document.js';
import { gamePage, onlinePage } from '../engine/tools/build/html.js';
import { withJson } from './options.js';
import { print, printJson } from './output.js';

const command = new Command('build')
  .description('write a game as one web page, which plays from disk or from any site')
  .argument('<game>', 'a bundled name, a .ts or .js file, or a folder that holds one as index')
  .requiredOption('--out <html>', 'the file to write')
  .option('--relay <url>', 'let the page play online, through this relay')
  .option('--force', 'overwrite the file, even if it is no earlier build');

export default withJson(command).action(
  async (
    game: string,
    { out, relay, force, json }: { out: string; relay?: string; force?: boolean; json?: boolean },
  ) => {
    const cartridge = await load(findGame(game));
    const { rom, bundle } = cartridge;
    if (!force && statOf(out) && !isGamePage(onDisk(out, 'read', () => readFileSync(out, 'utf8'))))
      throw alreadyExists(out);
    const page = await (relay === undefined
      ? gamePage(bundle.entry, rom.name)
      : onlinePage(bundle.entry, rom.name, { digest: digestOf(bundle), relay }));
    replaceFile(out, page);
    // So that a replay that is saved from the page finds its cartridge.
    rememberCartridge(cartridge);
    const [bytes, gzipped] = [Buffer.byteLength(page), gzipSync(page).length];
    if (json) printJson({ game: rom.name, out: resolve(out), bytes, gzipped, ok: true });
    else print(`Wrote ${out}: ${Math.ceil(bytes / 1000)} kB, or ${Math.ceil(gzipped / 1000)} kB gzipped.`);
  },
);
