import { UserError } from '../../../common/errors.js';
import type { Row } from '../../../inputs/row.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import { drawScene } from '../../core/draw.js';
import type { Machine } from '../../core/machine.js';
import type { WorldSnapshot } from '../../core/world.js';
import { explain } from '../../loader/places.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import { Scene } from '../../render/scene.js';
import { FieldReader, type GameState } from './cells/field-reader.js';
import { mixValue } from './cells/keys.js';
import type { Hints } from './hints.js';
import { crashSighting, type Sighting } from './sighting.js';

/** Runs a game, and tells `onSighting` about each goal, broken rule and crash. Its methods survive the crashes. */
export class Monitor {
  onSighting: (sighting: Sighting) => void = () => {};
  readonly machine: Machine;
  readonly reader: FieldReader;
  readonly #hints: Hints;
  /** A field that starts as NaN uses it to mean "no value yet". */
  readonly #nansAtStart: ReadonlySet<string>;
  /** The conditions that have been reported since `beginRun`. Most stay true, and need not be reported on every tick. */
  readonly #reported = new Set<unknown>();
  /** The hint that is running, for the message if it throws. */
  #hint = '';

  /** The machine must be on its first tick. */
  constructor(machine: Machine, hints: Hints) {
    this.machine = machine;
    this.#hints = hints;
    this.reader = this.peek((start) => new FieldReader(machine.ram.rom, start));
    this.#nansAtStart = new Set(this.#nanPaths());
  }

  /** How many ticks the run has played. */
  get played(): number {
    return this.machine.world.ticks - this.machine.timeline.firstTick;
  }

  /** Call this after a jump to another state. */
  beginRun(): void {
    this.#reported.clear();
  }

  /** Returns false if the tick crashed. The world is then in no valid state. */
  step(rows: readonly Row[]): boolean {
    try {
      this.machine.world.step(rows);
    } catch (error) {
      return this.#crashed(error) ?? false;
    }
    return true;
  }

  checkConditions(): void {
    if (this.#hints.goals.length + this.#hints.always.length > 0) this.#runHints(this.#checkConditions);
  }

  /** The key of the cell that the cartridge's hint gives. */
  hintedCell(): number {
    return this.#runHints(this.#cell);
  }

  checkNumbers(): void {
    const path = this.#nanPaths().find((candidate) => !this.#nansAtStart.has(candidate));
    if (path) this.#report('broken', `${path} is NaN`, 'nan', `${path} becomes NaN`);
  }

  draw(): Bitmap | undefined {
    try {
      return drawScene(this.machine, new Scene(this.machine.ram));
    } catch (error) {
      return this.#crashed(error);
    }
  }

  save(): WorldSnapshot | undefined {
    try {
      return this.machine.world.save();
    } catch (error) {
      return this.#crashed(error);
    }
  }

  /** Looks at the state as `draw` does. Unlike a look from outside the game, that keeps restores fast. */
  peek<T>(look: (state: GameState) => T): T {
    const { world } = this.machine;
    return world.run('draw', () => look(world.inspect()));
  }

  #nanPaths(): string[] {
    this.peek((state) => this.reader.readAll(state));
    return this.reader.nans.map(({ path }) => path);
  }

  readonly #cell = (): number => {
    this.#hint = 'cell';
    return mixValue(0, this.#hints.cell!(this.machine.ram));
  };

  readonly #checkConditions = (): void => {
    const { ram } = this.machine;
    for (const goal of this.#hints.goals) {
      this.#hint = goal[0];
      if (!goal[1](ram) || this.#reported.has(goal)) continue;
      this.#reported.add(goal);
      this.#report('goal', goal[0], 'tick', `the goal "${goal[0]}" is reached`);
    }
    for (const rule of this.#hints.always) {
      this.#hint = rule[0];
      if (rule[1](ram) || this.#reported.has(rule)) continue;
      this.#reported.add(rule);
      this.#report('broken', rule[0], 'tick', `the rule "${rule[0]}" is broken`);
    }
  };

  /** Hints run in the phase of `draw`, in which the RAM refuses changes. One that throws is not a fault of the game. */
  #runHints<T>(work: () => T): T {
    try {
      return this.machine.world.run('draw', work);
    } catch (error) {
      const { cause, tick } = error as CartridgeError;
      throw new UserError(explain(new CartridgeError(`the hint "${this.#hint}" failed on tick ${tick}`, cause)));
    }
  }

  #report(kind: Sighting['kind'], name: string, seenBy: Sighting['seenBy'], what: string): void {
    const tick = this.machine.world.ticks;
    this.onSighting({ kind, name, seenBy, tick, length: tick, message: `${what} on tick ${tick}.` });
  }

  #crashed(error: unknown): undefined {
    if (!(error instanceof CartridgeError)) throw error;
    this.onSighting(crashSighting(error));
    return undefined;
  }
}
