// A bundler renames what a module imports, and its source map gives only the place of such a name. So it is read there.
import { readFileSync } from 'node:fs';
import { statOf } from '../../common/node/disk.js';
import type { Position } from './places.js';

const NAME = /(?<![\w$])([a-z_$][\w$]*)(?:\s*\.\s*([\w$]+))?/iy;

/** Returns a function that finds what the author wrote where the bundle has `name`. It reads each file once. */
export function namesInSources(): (name: string, path: string, position: Position) => string | undefined {
  const files = new Map<string, string[]>();
  return (name, path, { line, column }) => {
    // A bundler's own variables begin with an underscore, and an asset has no source.
    if (name.startsWith('_') || !/\.[cm]?[jt]sx?$/.test(path)) return undefined;
    if (!files.has(path)) files.set(path, statOf(path)?.isFile() ? readFileSync(path, 'utf8').split(/\r\n?|\n/) : []);
    NAME.lastIndex = column;
    const [, first, member] = NAME.exec(files.get(path)![line - 1] ?? '') ?? [];
    const isRenamed = (written: string | undefined): boolean =>
      name.replace(/(\$rc\$)?\d*$/, '') === written || name === written;
    // In `foes.KINDS`, where `foes` is a namespace, the bundle has only `KINDS`.
    if (!isRenamed(first) && isRenamed(member)) return member;
    return first === 'export' || first === 'default' ? undefined : first;
  };
}
