import type { Difference } from '../../snapshot/outline.js';

/** One reason why a cartridge might not replay. */
export interface Finding extends Partial<Difference> {
  readonly kind: 'source' | 'crash' | 'shared-object' | 'constant' | 'restore' | 'process' | 'draw' | 'replay';
  readonly message: string;
  /** `file.ts:14` */
  readonly place?: string;
  /** The first value of `ram.ticks` at which it shows. */
  readonly tick?: number;
  /** A replay that reproduces it. */
  readonly replay?: string;
}
