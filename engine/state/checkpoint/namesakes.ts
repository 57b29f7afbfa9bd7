// Several variables or closures can have one name. A checkpoint lists them all, so that they can be told apart later.

export interface Clue<T> {
  readonly of: (item: T) => string;
  /** Which items that share this clue are paired, in order: `any`, those of two `equal` lists, or only a `single` one. */
  readonly pairs: 'any' | 'equal' | 'single';
}

export function baseNameOf(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1);
}

/** Files are named from different folders under different bundlers, but they sort alike. */
export function byFile(first: string, second: string): number {
  return Number(first > second) - Number(first < second);
}

/** The index among `present` of what was `stored[index]`. Each clue is tried on those that the earlier ones have left. */
export function successorOf<T>(
  index: number,
  stored: readonly T[],
  present: readonly T[],
  clues: readonly Clue<T>[],
): number | undefined {
  const [before, after] = [new Map(stored.entries()), new Map(present.entries())];
  for (const { of, pairs } of clues) {
    const candidates = indexesBy(of, after);
    for (const [clue, olds] of indexesBy(of, before)) {
      const news = candidates.get(clue) ?? [];
      if (pairs !== 'any' && (news.length !== olds.length || (pairs === 'single' && olds.length > 1))) continue;
      if (pairs === 'any' && news.length > 0 && olds.includes(index)) return news[olds.indexOf(index)] ?? news[0];
      for (const [rank, old] of olds.slice(0, news.length).entries()) {
        if (old === index) return news[rank];
        before.delete(old);
        after.delete(news[rank]!);
      }
    }
  }
  return undefined;
}

export function indexesBy<T>(keyOf: (item: T) => string, items: Iterable<[number, T]>): Map<string, number[]> {
  const indexes = new Map<string, number[]>();
  for (const [index, item] of items) {
    const key = keyOf(item);
    if (!indexes.has(key)) indexes.set(key, []);
    indexes.get(key)!.push(index);
  }
  return indexes;
}
