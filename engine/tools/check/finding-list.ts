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
    const isAllowed = mayBeAllowed(finding) && this.#patterns.some((pattern) => matches(finding, pattern));
    const key = `${isAllowed} ${keyOf(finding)}`;
    if (!this.#keys.has(key)) (isAllowed ? this.allowed : this.findings).push(finding);
    this.#keys.add(key);
    return !isAllowed;
  };
}

/** Findings with the same key count as one. */
function keyOf({ kind, name, place, path, message }: Finding): string {
  // An author cannot edit a package, so one line of it for each hazard is enough.
  if (kind === 'source') return `${name}\n${packageAt(place) ?? place}`;
  return kind === 'constant' ? path! : message;
}

/** A pattern is a hazard's name, a package, a line, a file or a folder. */
function matches({ name, place = '' }: Finding, pattern: string): boolean {
  const slashed = (text: string): string => text.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '');
  const [text, start] = [slashed(place), slashed(pattern)];
  const isWithin = start !== '' && text.startsWith(start) && ':/'.includes(text.charAt(start.length));
  return pattern === name || pattern === packageAt(place) || isWithin;
}
