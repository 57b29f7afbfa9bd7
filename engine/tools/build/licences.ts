import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The licence texts that must accompany a copy of these files, for those that come from npm packages. */
export function licencesOf(files: readonly string[]): string {
  const packageOf = (file: string): string[] => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [];
  const folders = new Set(files.flatMap((file) => packageOf(file.replaceAll('\\', '/'))));
  return Array.from(folders, licenceOf).join('\n\n');
}

/** If a package has no licence file, the text is at the end of its README, or else its package.json names the licence. */
export function licenceOf(folder: string): string {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
  const { name, license = 'no stated licence' } = JSON.parse(read('package.json'));
  const files = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : []));
  const own = files.filter((file) => /^(licen[sc]e|copying|notice)/i.test(file)).map(read);
  const readme = files.filter((file) => /^readme/i.test(file)).map(read);
  const texts = own.length > 0 ? own : readme.map((text) => text.replace(/^[\s\S]*\nLICENSE.*\n/, ''));
  return [`== ${name} (${license.type ?? license})`, ...texts].join('\n\n');
}
