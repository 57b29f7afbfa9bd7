import { join } from 'node:path';
import { compile } from '../../loader/bundle.js';
import { packageRoot } from '../../loader/find.js';
import type { OnlinePage } from '../../net/link.js';
import { socketAddress } from '../../net/link.js';
import { pageOf } from './document.js';

const STYLE = `
html, body { height: 100%; margin: 0; }
body { display: flex; flex-direction: column; overflow: hidden; background: #000; color: #e8e8e8; font: 14px/1.3 ui-monospace, monospace; }
main { flex: 1; min-height: 0; position: relative; overflow: hidden; }
canvas { position: absolute; transform-origin: 0 0; image-rendering: pixelated; touch-action: none; }
pre { margin: 0; padding: 0 8px; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere; }
#panel { position: absolute; inset: 0; padding: 8px; overflow: auto; background: #000; }
#echo { min-height: 1.3em; max-height: 30vh; overflow: auto; }
footer { display: flex; flex-wrap: wrap; align-items: center; gap: 4px; padding: 4px 8px 6px 0; }
#status { flex: 1 1 22em; height: 1.3em; overflow: hidden; color: #9090a0; }
nav { display: flex; flex-wrap: wrap; gap: 4px; padding-left: 8px; }
button { padding: 3px 9px; border: 0; border-radius: 4px; background: #2a2a38; color: #c8c8d8; font: inherit; cursor: pointer;
  touch-action: none; user-select: none; -webkit-user-select: none; }
button:hover, button:active { background: #45465a; }
#touch { display: none; align-items: center; gap: 10px; padding: 10px 16px; }
#touch button { width: 58px; height: 58px; padding: 0; border-radius: 50%; }
#touch #cross { width: 132px; height: 132px; margin-right: auto; font-size: 72px; line-height: 1; }
#typing { position: fixed; bottom: 0; width: 1px; height: 1px; opacity: 0; font-size: 16px; }
@media (pointer: coarse) { #touch { display: flex; } }
@media (pointer: coarse) and (orientation: landscape) {
  #touch { position: fixed; inset: auto 0 48px; opacity: 0.6; pointer-events: none; }
  #touch button { pointer-events: auto; }
}
[hidden] { display: none !important; }`;

const BODY = `<main><canvas></canvas><pre id="panel" hidden></pre></main>
<pre id="echo"></pre>
<div id="touch"></div>
<footer><pre id="status"></pre><nav></nav></footer>
<textarea id="typing" tabindex="-1" autocapitalize="off" autocomplete="off" spellcheck="false" aria-label="Type here"></textarea>`;

function pageModule(name: string): string {
  return JSON.stringify(join(packageRoot(), `dist/engine/hosts/${name}.js`));
}

/** One file that holds the engine and a cartridge, and may make no request to anywhere. */
export async function gamePage(entry: string, title: string): Promise<string> {
  const source = `import rom from ${JSON.stringify(entry)}; import { start } from ${pageModule('web/standalone')}; start(rom);`;
  return htmlOf(title, await scriptOf(source, entry), "'none'");
}

/** The same, able to play online. It may connect to its relay, and to nothing else. */
export async function onlinePage(entry: string, title: string, page: OnlinePage): Promise<string> {
  const source = `import rom from ${JSON.stringify(entry)}; import { start } from ${pageModule('web/online')}; start(rom, ${JSON.stringify(page)});`;
  // Not every browser takes 'self' to cover a WebSocket, and behind a tunnel the host is not known here.
  const connections = page.relay
    ? new URL(socketAddress({ room: '', page: page.relay })).origin.replace(/[";]/g, '')
    : 'ws: wss:';
  return htmlOf(title, await scriptOf(source, entry), connections);
}

/** The page of `--display browser`, which only shows a game that runs in the server. */
export async function displayPage(title: string): Promise<string> {
  return htmlOf(
    title,
    await scriptOf(`import ${pageModule('tab/page')};`, join(packageRoot(), 'package.json')),
    "'self' ws:",
  );
}

async function scriptOf(contents: string, entry: string): Promise<string> {
  const { outputFiles } = await compile(entry, {
    stdin: { contents, resolveDir: packageRoot() },
    platform: 'browser',
    minify: true,
    legalComments: 'eof',
    alias: { rcade: join(packageRoot(), 'dist/engine/index.js') },
    plugins: [
      {
        name: 'csv-parse for browsers',
        setup: (build) =>
          build.onResolve({ filter: /^csv-parse\/sync$/ }, ({ kind, resolveDir }) =>
            build.resolve('csv-parse/browser/esm/sync', { kind, resolveDir }),
          ),
      },
    ],
  });
  return outputFiles[0]!.text;
}

function htmlOf(title: string, script: string, connections: string): string {
  return pageOf({ title, style: STYLE, body: BODY, script, connections });
}
