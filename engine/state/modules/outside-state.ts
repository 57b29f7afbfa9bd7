import { Copier, type Snapshot } from '../copy/copier.js';

/** Reads and writes state that is outside JavaScript, such as the memory of a WebAssembly module. */
export interface ModuleState<Saved = unknown> {
  save(): Saved;
  restore(saved: Saved): void;
}

/** A module has room for one RAM's state at a time. This is the holder whose state is in the modules now. */
let active: OutsideState | undefined;

/** Gives one RAM module state of its own, by swapping it into the modules whenever that RAM's game code runs. */
export class OutsideState {
  readonly #modules: readonly ModuleState[];
  readonly #copier = new Copier({ name: '' });
  /** What the modules hold while no RAM is active. Every run starts from it. */
  readonly initial: Snapshot;
  #parked: Snapshot;

  constructor(modules: readonly ModuleState[]) {
    this.#modules = modules;
    if (active) active.#park();
    this.initial = this.#parked = this.#read();
  }

  activate(): void {
    if (active === this) return;
    if (active) active.#park();
    this.#write(this.#parked);
    active = this;
  }

  save(): Snapshot {
    return active === this ? this.#read() : this.#parked;
  }

  load(snapshot: Snapshot): void {
    this.#parked = snapshot;
    if (active === this) this.#write(snapshot);
  }

  #park(): void {
    active = undefined;
    try {
      this.#parked = this.#read();
    } finally {
      this.#write(this.initial);
    }
  }

  #read(): Snapshot {
    return this.#copier.save({ moduleState: this.#modules.map((module) => module.save()) });
  }

  #write(snapshot: Snapshot): void {
    const { moduleState } = this.#copier.restore(snapshot) as { moduleState: unknown[] };
    for (const [index, module] of this.#modules.entries()) module.restore(moduleState[index]);
  }
}
