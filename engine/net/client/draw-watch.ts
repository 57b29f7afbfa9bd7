import type { Machine } from '../../core/machine.js';
import { shallowVariablesOf } from '../../state/index.js';

/**
 * Finds where `draw` has changed a top-level variable that ticks read. A cache or a scratch value may differ from that of
 * a run which is never drawn. But whatever a tick writes must be the same in both.
 */
export class DrawWatch {
  /** What each tick of the drawn run wrote, until the undrawn one has played it. */
  readonly #writes = new Map<number, [path: string, value: unknown][]>();
  /** The writes that have differed since this was last emptied. */
  readonly strays: string[] = [];

  constructor(drawn: Machine, undrawn: Machine) {
    let before = new Map<string, unknown>();
    drawn.timeline.beforeTickListeners.push(() => {
      before = variablesOf(drawn);
    });
    drawn.timeline.tickListeners.push(() => {
      const written = [...variablesOf(drawn)].filter(([path, value]) => !Object.is(value, before.get(path)));
      this.#writes.set(drawn.ram.ticks, written);
    });
    undrawn.timeline.tickListeners.push(() => this.#compare(undrawn));
  }

  #compare(undrawn: Machine): void {
    const written = this.#writes.get(undrawn.ram.ticks);
    this.#writes.delete(undrawn.ram.ticks);
    if (!written?.length) return;
    const expected = variablesOf(undrawn);
    for (const [path, value] of written) {
      if (expected.has(path) && !Object.is(value, expected.get(path))) this.strays.push(`${path} ${String(value)}`);
    }
  }
}

function variablesOf({ ram, world }: Machine): Map<string, unknown> {
  return world.run('draw', () => shallowVariablesOf(ram.rom));
}
