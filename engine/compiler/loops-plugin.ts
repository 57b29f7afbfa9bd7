import { relative } from 'node:path';
import type { Plugin } from 'vite';
import { guardLoops } from './loops.js';
import { placesIn, withinPackages } from './places.js';

/** Guards a game's loops in the pages of Vite's development server. Packages that it has bundled ahead are left alone. */
export function loopsPlugin(isOfGame: (id: string) => boolean): Plugin {
  return {
    name: 'rcade:loops',
    apply: 'serve',
    enforce: 'post',
    applyToEnvironment: ({ config }) => config.consumer === 'client',
    transform(source, id) {
      const file = relative(this.environment.config.root, id).replaceAll('\\', '/');
      if (!isOfGame(id) || withinPackages(file).startsWith('node_modules/')) return undefined;
      const placeOf = placesIn(() => JSON.stringify(this.getCombinedSourcemap()));
      const text = guardLoops(source, (position) => `${file}:${placeOf(position)?.line ?? position.line}`);
      return { code: text.toString(), map: text.generateMap({ hires: 'boundary' }).toString() };
    },
  };
}
