import { join } from 'node:path';
import { packageRoot } from '../../../common/node/package-root.js';
import type { PageCartridge } from '../../loader/bundle-page.js';
import { type OnlinePage, OWN_SITE, socketAddress } from '../../net/link.js';
import { CONTROL_GROUPS, type ControlGroup } from '../../play/dispatcher.js';
import { APP_LINKS, SERVICE_WORKER } from './app.js';
import { fillTemplate, type PageParts, pageOf, type Template } from './document.js';
import { scriptOf } from './script.js';

const STYLE = 'html,body{height:100%;margin:0;overflow:hidden;overscroll-behavior:none;background:#000}';

export interface PageOptions {
  /** The cartridge, if it has been bundled already. */
  readonly cartridge?: PageCartridge;
  /** Default: all. */
  readonly controls?: readonly ControlGroup[];
  readonly template?: Template;
  /** Puts a source map into the page. */
  readonly sourcemap?: boolean;
  /** What the page's replays say recorded them. See `rememberPage`. */
  readonly origin?: string;
  /** The cartridge's digest, by which a savestate knows the code that wrote it. */
  readonly digest?: string;
  /** A data URL for the tab's icon. A template has its own. */
  readonly icon?: string;
  /** The page will have the files of `writeAppFolder` beside it. */
  readonly isApp?: boolean;
}

/** One file that holds the engine and a cartridge, and may make no request at all. */
export async function gamePage(entry: string, title: string, options: PageOptions = {}): Promise<string> {
  const { controls = CONTROL_GROUPS, cartridge, sourcemap } = options;
  const isPlain = controls.length === 0;
  const source = isPlain ? startCode(entry, 'standalone-plain') : startCode(entry, 'standalone', controls);
  const script = await scriptOf(originCode(options) + appCode(options) + source, entry, {
    cartridge,
    sourcemap,
    readsReplays: readsReplays(controls),
  });
  return htmlOf({ title, script, connections: "'none'" }, options);
}

/** A page that can also play online. It may connect to its relay, and to nothing else. */
export async function onlinePage(
  entry: string,
  title: string,
  page: OnlinePage,
  options: PageOptions = {},
): Promise<string> {
  const { controls = CONTROL_GROUPS, cartridge, sourcemap } = options;
  const source = startCode(entry, page.ice ? 'standalone-direct' : 'standalone-online', page, controls);
  const script = await scriptOf(originCode(options) + appCode(options) + source, entry, {
    cartridge,
    sourcemap,
    readsReplays: readsReplays(controls),
  });
  // Not every browser takes 'self' to cover a WebSocket, and behind a tunnel the host's name is not known here.
  const connections =
    page.relay && page.relay !== OWN_SITE
      ? new URL(socketAddress({ room: '', page: page.relay })).origin.replace(/[";]/g, '')
      : 'ws: wss:';
  // A worker's timer keeps the match going in a hidden tab.
  return htmlOf({ title, script, connections, scripts: 'blob:' }, options);
}

/** The page of `--display browser`, which only shows a game that runs in the server. */
export async function displayPage(title: string): Promise<string> {
  const script = await scriptOf(`import ${hostModule('tab/page')};`, join(packageRoot(), 'package.json'));
  return htmlOf({ title, script, connections: "'self' ws:" });
}

function readsReplays(controls: readonly ControlGroup[]): boolean {
  return controls.includes('replays') || controls.includes('savestates');
}

function hostModule(name: string): string {
  return JSON.stringify(join(packageRoot(), `dist/engine/hosts/${name}.js`));
}

/** Code that passes the cartridge and these values to the `start` of a module in hosts/web. */
function startCode(entry: string, module: string, ...values: unknown[]): string {
  const imports = `import rom from ${JSON.stringify(entry)}; import { start } from ${hostModule(`web/${module}`)};`;
  return `${imports} start(${['rom', ...values.map((value) => JSON.stringify(value))]});`;
}

/** Code that tells the engine which cartridge `rom` is. */
/** The statements that tell the engine which cartridge it holds. */
export function originCode({ origin, digest }: Pick<PageOptions, 'origin' | 'digest'>): string {
  const call = (name: string, file: string, value: string | undefined): string => {
    const module = JSON.stringify(join(packageRoot(), `dist/engine/replay/${file}.js`));
    return value ? `import { ${name} } from ${module}; ${name}(rom, ${JSON.stringify(value)});` : '';
  };
  return call('setOrigin', 'origin', origin) + call('setCode', 'code', digest);
}

function appCode({ isApp }: PageOptions): string {
  const call = `installApp(${JSON.stringify(SERVICE_WORKER)}).catch(console.warn);`;
  return isApp ? `import { installApp } from ${hostModule('app/install')}; ${call}` : '';
}

function htmlOf(given: Omit<PageParts, 'style' | 'body'>, { template, icon, isApp }: PageOptions = {}): string {
  const parts = { ...given, icon, links: isApp ? APP_LINKS : undefined };
  return template ? fillTemplate(template, parts) : pageOf({ ...parts, style: STYLE, body: '<body>' });
}
