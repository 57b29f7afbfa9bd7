// What `import … from 'rcade'` gives a cartridge while it is bundled.
import type { Plugin } from 'esbuild';
import * as engine from '../core/api.js';
import { PREFIX } from '../state/runtime/index.js';
import { ENGINE_KEY } from './script.js';

/**
 * The bundler renames a cartridge's function or class if the engine declares the same name, and a game can see that in
 * `name`. So the first release's exports keep their names, and later ones get names that no cartridge uses.
 */
const FIRST_EXPORTS = ['box', 'math', 'tilemap', 'CartridgeError', 'Clock', 'render', 'RAM', 'ROM'];

const RUNNING_ENGINE = `globalThis[Symbol.for('${ENGINE_KEY}')]`;

function listExports(line: (name: string, local: string) => string): string {
  return Object.keys(engine)
    .map((name) => line(name, FIRST_EXPORTS.includes(name) ? name : `${name}${PREFIX}`))
    .join(', ');
}

function enginePlugin(declarations: string): Plugin {
  const contents = `${declarations}\nexport { ${listExports((name, local) => `${local} as ${name}`)} };`;
  return {
    name: 'rcade',
    setup(build) {
      build.onResolve({ filter: /^rcade$/ }, ({ namespace }) =>
        namespace === 'engine' ? { external: true } : { path: 'rcade', namespace: 'engine' },
      );
      build.onLoad({ filter: /^/, namespace: 'engine' }, () => ({ contents }));
    },
  };
}

/** Gives the engine that is running, so a cartridge needs none installed beside it. */
export function runningEngine(): Plugin {
  return enginePlugin(`const { ${listExports((name, local) => `${name}: ${local}`)} } = ${RUNNING_ENGINE};`);
}

/** Leaves an import for a later build to resolve. The call keeps every name taken, as they are with `runningEngine`. */
export function importedEngine(): Plugin {
  return enginePlugin(
    `import { ${listExports((name) => `${name} as ${PREFIX}_${name}`)} } from 'rcade';
    const ${listExports((name, local) => `${local} = ${PREFIX}_${name}`)};
    ${PREFIX}reserve(${FIRST_EXPORTS.join(', ')});`,
  );
}

/** Removes the `reserve` call that `importedEngine` adds, so that the later build can drop unused exports. */
export function withoutReservation(code: string): string {
  return code.replace(/\$rc\$reserve\([\w, ]*\);/, '');
}

/** Gives compiled code that was bundled with `importedEngine` the engine that is running. Its first line has its imports. */
export function withRunningEngine(code: string): string {
  const link = (_: string, names: string): string => `const {${names.replaceAll(' as ', ': ')}} = ${RUNNING_ENGINE};`;
  return code.replace(/^.*/, (imports) =>
    imports.replace(/import \{([^}]*)\} from "rcade";/g, link).replaceAll('import "rcade";', ''),
  );
}
