import type { Difference } from '../../state/inspect/index.js';

/** One reason why a cartridge might not replay. */
export interface Finding extends Partial<Difference> {
  readonly kind: 'source' | 'crash' | 'constant' | 'restore' | 'process' | 'draw' | 'replay';
  readonly message: string;
  /** For a finding in the source, what the code uses, such as `Math.sin`. */
  readonly name?: string;
  /** Such as `game.ts:14`. */
  readonly place?: string;
  /** The first value of `ram.ticks` at which it shows. */
  readonly tick?: number;
  /** The path of a replay that reproduces it. */
  readonly replay?: string;
}

/** The npm package that a place is in, if it is in one. */
export function packageAt(place: string | undefined): string | undefined {
  return /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(place?.replaceAll('\\', '/') ?? '')?.[1];
}
