import { type Finding, packageAt } from './finding.js';

/** These only warn of a risk. The other kinds show that two runs did differ, so they cannot be harmless. */
export function mayBeAllowed({ kind }: Finding): boolean {
  return kind === 'source' || kind === 'constant';
}

/** Collects a check's findings, once each, and sets aside those that the author has allowed. */
export class FindingList {
  readonly findings: Finding[] = [];
  readonly allowed: Finding[] = [];
  readonly #patterns: readonly string[];
  readonly #keys = new Set<string>();

  constructor(patterns: readonly string[]) {
    this.#patterns = patterns;
  }

  get unusedPatterns(): string[] {
    return this.#patterns.filter((pattern) => !this.allowed.some((finding) => matches(finding, pattern)));
  }

  /** Returns false if the author has allowed the finding. */
  readonly add = (finding: Finding): boolean => {
    const { kind, name, place, path, message } = finding;
    const isAllowed = mayBeAllowed(finding) && this.#patterns.some((pattern) => matches(finding, pattern));
    // An author cannot edit a package, so one line of it for each hazard is enough.
    const key = mayBeAllowed(finding) ? [kind, name, packageAt(place) ?? place, path, isAllowed].join('\n') : message;
    if (!this.#keys.has(key)) (isAllowed ? this.allowed : this.findings).push(finding);
    this.#keys.add(key);
    return !isAllowed;
  };
}

/** A pattern is a hazard's name, a package, a line, a file, a folder, or the start of a path in the RAM or the ROM. */
function matches({ name, place = '', path = '' }: Finding, pattern: string): boolean {
  const slashed = (text: string): string => text.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '');
  const begins = (text: string, start: string, separators: string): boolean =>
    start !== '' && text.startsWith(start) && separators.includes(text.charAt(start.length));
  return (
    pattern === name ||
    pattern === packageAt(place) ||
    begins(slashed(place), slashed(pattern), ':/') ||
    begins(path, pattern, '.[')
  );
}
