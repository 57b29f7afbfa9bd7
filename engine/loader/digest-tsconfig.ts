// esbuild obeys the nearest tsconfig.json, even one in a parent folder. A setting such as `target` decides whether a
// class field without a value exists, and so it can change a game's hash.
import { join, sep } from 'node:path';
import { getTsconfig, type TsConfigResult } from 'get-tsconfig';
import { packageRoot } from '../../common/node/package-root.js';
import { shortPath } from '../../common/node/paths.js';
import type { Bundle } from './bundle.js';

const BEFORE_CLASS_FIELDS = /^es([356]|201\d|202[01])$/i;

export interface TsconfigEffect {
  readonly file: string;
  readonly tsconfig: string;
  /** The settings that apply to the file and are not the defaults, as JSON. */
  readonly settings: string;
}

/** Finds the files that a tsconfig.json tells esbuild to compile in another way than it would by default. */
export function tsconfigEffects({ files }: Bundle): TsconfigEffect[] {
  return files.filter(isConfigurable).flatMap((file) => {
    const found = nearestTsconfig(file);
    const settings = found && settingsFor(file, found);
    return settings && settings !== '{}' ? [{ file, tsconfig: found.path, settings }] : [];
  });
}

/** Returns a sentence to add to a hash or digest mismatch, if a tsconfig.json could be its cause. */
export function tsconfigAdvice(bundle: Bundle): string | undefined {
  const [effect] = tsconfigEffects(bundle);
  return (
    effect &&
    `${shortPath(effect.tsconfig)} changes how ${shortPath(effect.file)} is compiled, and that can change the hash. ` +
      `Check that the other run also had ${effect.settings}. A "target" below ES2022 turns off "useDefineForClassFields".`
  );
}

/** A tsconfig.json does not apply inside node_modules, and the bundled games are the same with any. */
function isConfigurable(file: string): boolean {
  const isOwn = !file.includes(`${sep}node_modules${sep}`) && !file.startsWith(join(packageRoot(), 'games', sep));
  return isOwn && /\.([cm]?ts|[jt]sx)$/.test(file);
}

function nearestTsconfig(file: string): TsConfigResult | null {
  try {
    return getTsconfig(file) ?? getTsconfig(file, 'jsconfig.json');
  } catch {
    // It extends a file that is not there, which esbuild allows.
    return null;
  }
}

function settingsFor(file: string, { config }: TsConfigResult): string {
  const { target = '', useDefineForClassFields, experimentalDecorators, ...others } = config.compilerOptions ?? {};
  const jsx = file.endsWith('x') ? Object.entries(others).filter(([name]) => name.startsWith('jsx')) : [];
  return JSON.stringify({
    ...(!(useDefineForClassFields ?? !BEFORE_CLASS_FIELDS.test(target)) && { useDefineForClassFields: false }),
    ...(experimentalDecorators && { experimentalDecorators }),
    ...Object.fromEntries(jsx.sort()),
  });
}
