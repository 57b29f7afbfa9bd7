import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Command, Option } from 'commander';
import { locate, UserError } from '../common/errors.js';
import { alreadyExists, isSameFile, replaceFile, statOf } from '../common/node/disk.js';
import { shortPath } from '../common/node/paths.js';
import { say } from '../common/node/say.js';
import { randomToken } from '../common/system/random.js';
import { bundleForPage } from '../engine/loader/bundle-page.js';
import { digestOf } from '../engine/loader/digest.js';
import { findGame } from '../engine/loader/find.js';
import { type Loaded, load, loadBundle } from '../engine/loader/load.js';
import { parseIceServer } from '../engine/net/ice.js';
import { type OnlinePage, OWN_SITE, urlOf } from '../engine/net/link.js';
import { CONTROL_GROUPS, type ControlGroup, groupsOf } from '../engine/play/dispatcher.js';
import { rememberPage } from '../engine/storage/data-folder.js';
import { checkAppFolder, writeAppFolder } from '../engine/tools/build/app.js';
import { checkCloudflareFolder, PUBLIC_FOLDER, writeCloudflareFolder } from '../engine/tools/build/cloudflare.js';
import { contentFor, isEarlierBuild, isZip, readTemplate } from '../engine/tools/build/files.js';
import { gamePage, onlinePage, type PageOptions } from '../engine/tools/build/html.js';
import { tabIconOf } from '../engine/tools/build/icons.js';
import { GAME_HELP, withJson } from './options.js';
import { print, printJson } from './output.js';

interface BuildFlags {
  readonly out: string;
  readonly controls: string;
  readonly template?: string;
  readonly sourcemap?: boolean;
  readonly relay?: string;
  readonly cloudflare?: boolean;
  readonly app?: boolean;
  readonly desktop?: boolean;
  readonly url?: string;
  readonly ice?: readonly string[];
  readonly force?: boolean;
  readonly json?: boolean;
}

type Online = Omit<OnlinePage, 'digest'> | undefined;

const command = new Command('build')
  .description('write a game as one web page, as an app that installs from a site, or as a desktop program')
  .argument('<game>', GAME_HELP)
  .requiredOption(
    '--out <file>',
    'the page to write, or a .zip that holds it, ready for itch.io; with --app, --desktop or --cloudflare, a folder',
  )
  .option('--app', 'write a page that installs on a phone or a desktop, and plays offline')
  .addOption(
    new Option('--desktop', 'write a program for this system, which needs no Node').conflicts([
      'app',
      'template',
      'sourcemap',
      'relay',
      'cloudflare',
      'url',
      'ice',
    ]),
  )
  .option('--controls <list>', `all, none, or a list from ${CONTROL_GROUPS.join(', ')}`, 'all')
  .option('--template <html>', 'your own page, with {{game}} where the game goes')
  .option('--sourcemap', "put a source map in the page, for the browser's debugger")
  .option('--relay <url>', 'let the page play online, through this relay')
  .option('--cloudflare', 'write the page and its own relay, for "npx wrangler deploy"')
  .option('--url <address>', "where an invitation leads, such as the game's store page")
  .option('--ice <url...>', 'STUN and TURN servers, with which players also connect directly')
  .option('--force', 'overwrite the file, even if it is not an earlier build');

export default withJson(command).action(async (game: string, flags: BuildFlags) => {
  checkFolderName(flags);
  const chosen = pageOptions(flags);
  const online = onlineOptions(flags);
  const entry = findGame(game);
  const forPage = flags.desktop ? undefined : await bundleForPage(entry);
  const cartridge = await (forPage ? loadBundle(forPage) : load(entry));
  checkHasId(cartridge);
  if (flags.desktop) await buildDesktop(cartridge, flags, chosen.controls!);
  else await buildPage(cartridge, flags, { ...chosen, cartridge: forPage }, online);
});

async function buildPage(cartridge: Loaded, flags: BuildFlags, chosen: PageOptions, online: Online): Promise<void> {
  const { out, app, cloudflare, force, json } = flags;
  const { rom, bundle } = cartridge;
  const site = cloudflare ? join(out, PUBLIC_FOLDER) : out;
  if (cloudflare && !force) checkCloudflareFolder(out);
  if (app && !force) checkAppFolder(site);
  if (!app && !cloudflare && !force && statOf(out) && !isEarlierBuild(out)) throw alreadyExists(out);
  const digest = digestOf(bundle);
  const options = { ...chosen, icon: tabIconOf(rom), digest, origin: rememberPage(cartridge, digest) };
  const page = await (online === undefined
    ? gamePage(bundle.entry, rom.title, options)
    : onlinePage(bundle.entry, rom.title, { digest, ...online }, options));
  const content = contentFor(out, page);
  if (app) await writeAppFolder(site, rom, page);
  if (cloudflare) await writeCloudflareFolder(out, rom.name, page, force);
  if (!app && !cloudflare) replaceFile(out, content);
  if (isZip(out) && options.template) say('The zip holds only index.html. Add any files that your template links to.');
  const [bytes, gzipped] = [content.length, gzipSync(page).length];
  const kB = (size: number): string => `${Math.ceil(size / 1000)} kB`;
  if (json) printJson({ game: rom.name, out: resolve(out), bytes, gzipped, ok: true });
  else if (cloudflare) print(`Wrote ${out}. To publish it, run "npx wrangler deploy" there, with Node 22 or later.`);
  else if (app) print(`Wrote ${out}: ${kB(gzipped)} gzipped. It installs from any site that serves it over HTTPS.`);
  else print(isZip(out) ? `Wrote ${out}: ${kB(bytes)}.` : `Wrote ${out}: ${kB(bytes)}, or ${kB(gzipped)} gzipped.`);
}

async function buildDesktop(cartridge: Loaded, flags: BuildFlags, controls: readonly ControlGroup[]): Promise<void> {
  const { out, force, json } = flags;
  const { writeDesktopFolder } = await import('../engine/tools/build/desktop/folder.js');
  const digest = digestOf(cartridge.bundle);
  const origin = rememberPage(cartridge, digest);
  const program = await writeDesktopFolder(out, cartridge, { controls, origin, digest, force });
  if (json) printJson({ game: cartridge.rom.name, out: resolve(out), program: resolve(program), ok: true });
  else print(`Wrote ${program}. Give your players the whole folder.`);
}

function checkFolderName(flags: BuildFlags): void {
  const flag = (['app', 'desktop', 'cloudflare'] as const).find((name) => flags[name]);
  if (flag && (/\.(html?|zip|exe)$/i.test(flags.out) || statOf(flags.out)?.isFile()))
    throw new UserError(`--${flag} writes a folder, not ${flags.out}.`);
}

/** The games of one site share a browser's storage, so a name is not enough to keep their players' progress apart. */
function checkHasId({ rom, bundle }: Loaded): void {
  if (rom.id !== undefined || Object.keys(rom.saveData).length === 0) return;
  throw new UserError(
    `${shortPath(bundle.entry)}: a game with saveData needs an id, which its players' progress is kept under. ` +
      `Add this line to the ROM, and never change it:\n\n  id: '${randomToken(8)}',`,
  );
}

function onlineOptions({ relay, cloudflare, url, ice }: BuildFlags): Online {
  if (url !== undefined && !/^https?:$/.test(locate('--url', () => urlOf(url)).protocol))
    throw new UserError('--url: the address must start with https:// or http://.');
  const servers = locate('--ice', () => ice?.map(parseIceServer));
  if (relay !== undefined || cloudflare) return { relay: relay ?? OWN_SITE, url, ice: servers };
  if (ice) throw new UserError('--ice is for online play, so it needs --relay or --cloudflare.');
  if (url !== undefined)
    throw new UserError('--url is for invitations to play online, so it needs --relay or --cloudflare.');
  return undefined;
}

function pageOptions({ out, controls, template, sourcemap, app }: BuildFlags): PageOptions {
  if (template !== undefined && isSameFile(template, out))
    throw new UserError(`${out} is the template, so the page cannot go there too.`);
  return {
    controls: locate('--controls', () => groupsOf(controls)),
    template: template === undefined ? undefined : readTemplate(template),
    sourcemap,
    isApp: app,
  };
}
