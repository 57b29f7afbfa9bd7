import type { Machine } from '../../core/machine.js';
import { type ShallowVariable, shallowVariablesOf } from '../../state/index.js';

type Write = readonly [variable: ShallowVariable, key: string, value: unknown];

/**
 * Finds where `draw` has changed a top-level variable that ticks read. A cache or a scratch value may differ from that of
 * a run which is never drawn. But whatever a tick writes must be the same in both.
 */
export class DrawWatch {
  /** What each tick of the drawn run wrote, until the undrawn one has played it. */
  readonly #writes = new Map<number, Write[]>();
  /** The writes that have differed since this was last emptied. */
  readonly strays: string[] = [];

  constructor(drawn: Machine, undrawn: Machine) {
    const variables = shallowVariablesOf(drawn.ram.rom);
    const readAll = (): Map<string, unknown>[] => drawn.world.run('draw', () => variables.map(({ read }) => read()));
    let before: Map<string, unknown>[] = [];
    drawn.timeline.beforeTickListeners.push(() => {
      before = readAll();
    });
    drawn.timeline.tickListeners.push(() => {
      const writes: Write[] = [];
      for (const [index, values] of readAll().entries()) {
        for (const [key, value] of values)
          if (!Object.is(value, before[index]!.get(key))) writes.push([variables[index]!, key, value]);
      }
      this.#writes.set(drawn.ram.ticks, writes);
    });
    undrawn.timeline.tickListeners.push(() => this.#compare(undrawn.ram.ticks));
  }

  /** The undrawn run has just played this tick, so the modules hold its state. */
  #compare(tick: number): void {
    for (const [{ path, read }, key, value] of this.#writes.get(tick) ?? []) {
      const expected = read();
      if (expected.has(key) && !Object.is(value, expected.get(key)))
        this.strays.push(`${path} ${key} ${String(value)}`);
    }
    this.#writes.delete(tick);
  }
}
