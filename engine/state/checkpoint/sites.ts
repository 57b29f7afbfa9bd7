// Names the places in a cartridge that make closures, and finds them again in patched code.
import { boundSite } from '../runtime/bound.js';
import type { Site } from '../runtime/functions.js';
import { demand, isCount } from './damage.js';
import { baseNameOf, byFile, type Clue, indexesBy, successorOf } from './namesakes.js';

type Mark = readonly [file: string, exact: string, loose: string];

/** A title, all the sites that had it, and which of them is meant. A function from `bind` has its number of arguments. */
export type SiteName = readonly [title: string, namesakes: readonly Mark[], index: number] | number;

const MAX_BOUND = 1000;

const PLACES = [([file]: Mark) => file, ([file]: Mark) => baseNameOf(file), () => ''];
const CLUES: readonly Clue<Mark>[] = [
  ...PLACES.map((place) => ({ of: (it: Mark) => place(it) + it[1], pairs: 'any' as const })),
  ...PLACES.map((place) => ({ of: (it: Mark) => place(it) + it[2], pairs: 'equal' as const })),
  ...PLACES.map((place) => ({ of: place, pairs: 'single' as const })),
];

function markOf({ uses = '', label }: Site): Mark {
  return [typeof uses === 'string' ? uses : uses()[0], label![1], label![2]];
}

export class Sites {
  readonly #sites: readonly Site[];
  readonly #marks: readonly Mark[];
  readonly #byTitle: ReadonlyMap<string, number[]>;
  readonly #byCode: ReadonlyMap<string, number[]>;

  constructor(sites: Iterable<Site>) {
    const marked = Array.from(sites, (site) => [site, markOf(site)] as const).sort(([, a], [, b]) =>
      byFile(a[0], b[0]),
    );
    this.#sites = marked.map(([site]) => site);
    this.#marks = marked.map(([, mark]) => mark);
    this.#byTitle = indexesBy(({ label }) => label![0], this.#sites.entries());
    this.#byCode = indexesBy(({ label }) => ownTitleOf(label![0]) + label![1], this.#sites.entries());
  }

  nameOf(site: Site): SiteName | undefined {
    if (!site.label) return site.names.length - 1;
    const [title] = site.label;
    const namesakes = this.#byTitle.get(title) ?? [];
    const index = namesakes.findIndex((at) => this.#sites[at] === site);
    return index < 0 ? undefined : [title, namesakes.map((at) => this.#marks[at]!), index];
  }

  find(name: SiteName): Site | undefined {
    if (typeof name === 'number') {
      demand(isCount(name, MAX_BOUND), 'bound function');
      return boundSite(name);
    }
    const [title, stored, index] = name;
    const namesakes = this.#byTitle.get(title) ?? [];
    // Its code may have moved, unchanged, into another function.
    const copies = this.#byCode.get(ownTitleOf(title) + stored[index]![1]) ?? [];
    if (copies.length === 1) return this.#sites[copies[0]!];
    const marks = namesakes.map((at) => this.#marks[at]!);
    return this.#sites[namesakes[successorOf(index, stored, marks, CLUES)!]!];
  }
}

function ownTitleOf(title: string): string {
  return title.split(' > ').at(-1)!;
}

export function titleOfSite(name: SiteName): string {
  return typeof name === 'number' ? 'bind' : name[0];
}
