import { originalPositionFor, type SourceMapInput, TraceMap } from '@jridgewell/trace-mapping';

export interface Position {
  /** Counted from 1. */
  readonly line: number;
  readonly column: number;
}

export interface Place extends Position {
  /** As the source map has it. */
  readonly path: string;
  readonly file: string;
  readonly name: string | null;
}

/** Returns a function that finds the line and column of an offset in a text. */
export function positionsIn(text: string): (offset: number) => Position {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1), Number.POSITIVE_INFINITY];
    let [line, after] = [1, starts.length - 1];
    while (line < after) {
      const middle = (line + after) >>> 1;
      if (starts[middle]! > offset) after = middle;
      else line = middle + 1;
    }
    return { line, column: offset - starts[line - 1]! };
  };
}

/** Returns a function that finds the author's file and line for a position. It reads the source map on first use. */
export function placesIn(readMap: () => SourceMapInput): (position: Position) => Place | undefined {
  let traced: TraceMap | undefined;
  return (position) => {
    traced ??= new TraceMap(readMap());
    const { source, line, column, name } = originalPositionFor(traced, position);
    const path = decodeURIComponent(source ?? '');
    return line === null ? undefined : { path, file: withinPackages(path), line, column, name };
  };
}

/** A package's file is named from `node_modules` on, so that a page does not give away the folders above it. */
export function withinPackages(path: string): string {
  return path.replace(/^.*(?=node_modules\/)/, '');
}

/** The name of the package that a file is in. */
export function packageOf(file: string): string | undefined {
  return /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1];
}
