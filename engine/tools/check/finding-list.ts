import { type Finding, packageAt } from './finding.js';

/** This kind only warns of a risk. The others show that two runs did differ, or that the game will stop. */
export function mayBeAllowed({ kind }: Finding): boolean {
  return kind === 'source';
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
    const hazard = mayBeAllowed(finding) && [name, packageAt(place) ?? place, isAllowed].join('\n');
    const key = hazard || (kind === 'constant' ? path! : message);
    if (!this.#keys.has(key)) (isAllowed ? this.allowed : this.findings).push(finding);
    this.#keys.add(key);
    return !isAllowed;
  };
}

/** A pattern is a hazard's name, a package, a line, a file or a folder. */
function matches({ name, place = '' }: Finding, pattern: string): boolean {
  const slashed = (text: string): string => text.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '');
  const [text, start] = [slashed(place), slashed(pattern)];
  const isWithin = start !== '' && text.startsWith(start) && ':/'.includes(text.charAt(start.length));
  return pattern === name || pattern === packageAt(place) || isWithin;
}
