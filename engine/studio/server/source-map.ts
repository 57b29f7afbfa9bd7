import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { statOf } from '../../../common/node/disk.js';
import { withGuardedLoops } from '../../loader/guarded.js';
import { withInlineMap } from '../../loader/inline-map.js';
import type { Loaded } from '../../loader/load.js';
import { nameScript } from '../../loader/places.js';
import { codeOf } from '../../replay/code.js';
import { originOf } from '../../replay/origin.js';
import type { Script } from '../protocol.js';

/**
 * The cartridge's script with guarded loops, and with an inline source map, so that the browser's debugger shows the
 * author's files. A page cannot read files, so the map holds their text too.
 */
export function scriptWithSourceMap({ rom, bundle: unguarded }: Loaded): Script {
  const bundle = withGuardedLoops(unguarded);
  const map: { readonly sources: readonly string[] } = JSON.parse(bundle.map);
  const paths = map.sources.map((source) => resolve(dirname(bundle.entry), decodeURIComponent(source)));
  const isCode = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path) && statOf(path) !== undefined;
  const json = JSON.stringify({
    ...map,
    sources: map.sources.map((name, index) => (name.startsWith('engine:') ? name : pathToFileURL(paths[index]!).href)),
    sourcesContent: paths.map((path) => (isCode(path) ? readFileSync(path, 'utf8') : null)),
  });
  return {
    name: nameScript(bundle),
    origin: originOf(rom),
    digest: codeOf(rom),
    warnings: [...bundle.warnings],
    code: withInlineMap({ code: bundle.code, map: json }),
  };
}
