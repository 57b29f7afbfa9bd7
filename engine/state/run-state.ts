import { UserError } from '../../common/errors.js';
import { eachStep, finish, type Steps } from '../../common/steps.js';
import { type OpenedState, readState, type StoredState, writeState } from './checkpoint/state.js';
import { type RunObjects, vocabularyOf } from './checkpoint/vocabulary.js';
import { Copier, type Snapshot } from './copy/copier.js';
import type { Part } from './copy/part.js';
import { fingerprint } from './hash/fingerprint.js';
import { hashGraph } from './hash/hash.js';
import { Hasher } from './hash/hasher.js';
import { Numbering } from './hash/numbering.js';
import { portableValuesOf } from './modules/image.js';
import { type ModuleState, OutsideState } from './modules/outside-state.js';
import { type Cartridge, type Changes, Program, Tenant } from './modules/program.js';
import { resumeIterators } from './runtime/iterators.js';

export interface StateSnapshot {
  /** About how much memory it holds, beside its parts. */
  readonly bytes: number;
  /** The memory that it may share with other snapshots. */
  readonly parts: readonly Part[];
  readonly graph: Snapshot;
  readonly outside: Snapshot | undefined;
}

/** A hash of fewer objects than this takes about half a millisecond at most. */
const QUICK_TO_HASH = 4000;
/** Spreading a hash swaps the modules' state on every frame. For one resident, that costs as much as hashing this many objects. */
const COST_OF_RESIDENT = 8;

/** The graph that is copied. */
type Graph<Roots> = Roots & { modules: Changes };

/** The state of one run: some named roots, and all that the run has changed in its cartridge's modules. */
export class RunState<Roots extends object> {
  readonly #cartridge: Cartridge & { readonly moduleState: readonly ModuleState[] };
  readonly #program: Program;
  readonly #copier: Copier;
  readonly #outside: OutsideState | undefined;
  /** Each save meets this same object, because a save is quicker if it meets no new one. */
  #graph: Graph<Roots>;
  readonly #tenant: Tenant;
  readonly #numberings = { hash: new Numbering(), fingerprint: new Numbering() };

  /** `engineObjects` are those that the state may point to, such as the RAM. Each run restores them as its own. `isBusy` tells whether any game code is running. */
  constructor(
    cartridge: Cartridge & { readonly moduleState: readonly ModuleState[] },
    roots: Roots,
    engineObjects: readonly object[],
    isBusy: () => boolean,
  ) {
    this.#tenant = new Tenant(isBusy);
    const { serializers, moduleState } = cartridge;
    this.#cartridge = cartridge;
    this.#program = Program.of(cartridge);
    this.#graph = { ...roots, modules: this.#tenant.changes };
    this.#copier = new Copier({
      name: '',
      engineObjects,
      serializers,
      modules: {
        root: () => this.#tenant.changes,
        isHostMemory: (object) => this.#program.isHostMemory(object),
        shown: this.#shown,
      },
    });
    if (moduleState.length === 0) return;
    this.#program.makeRoom();
    this.#program.install(undefined);
    this.#outside = new OutsideState(moduleState);
  }

  /** Assign to their fields. A restore may replace this object. */
  get roots(): Roots {
    return this.#graph;
  }

  /** Puts this run's state into the modules, which all runs of the cartridge share. */
  enter(): void {
    const isIn = this.#program.tenant === this.#tenant;
    if (!isIn) this.#program.makeRoom();
    this.#outside?.activate();
    if (isIn) return;
    this.#program.install(this.#tenant);
    resumeIterators(this.#tenant.iterators);
    this.#tenant.iterators.clear();
  }

  /** Throws if the game's modules hold something that ticks can change and no snapshot can restore. */
  checkModules(): void {
    this.#program.refuseIterators();
  }

  /** Call this after every tick. It throws, within seconds, if a constant has been changed. */
  checkConstants(tick: number): void {
    this.#program.constants.check(tick);
  }

  /** Puts the modules back as loading left them, and frees the serializers' instances. */
  reset(): void {
    this.#refresh();
    this.#copier.discard(this.#graph);
    this.#program.parkIterators();
    this.#outside?.load(this.#outside.initial);
    this.#tenant.changes.clear();
    this.#program.install(this.#tenant);
  }

  /** Frees the serializers' instances of a run that is over. */
  close(): void {
    this.#refresh();
    this.#copier.discard(this.#graph);
  }

  /** Frees the serializers' instances in a value that the game will not run on again. */
  discard(value: unknown): void {
    this.#copier.discard(value);
  }

  /** Throws at the first value that could not be restored. */
  save(): StateSnapshot {
    this.#refresh();
    const [graph, outside] = [this.#copier.save(this.#graph), this.#outside?.save()];
    const parts = outside ? [...graph.parts, ...outside.parts] : graph.parts;
    return { bytes: graph.bytes + (outside?.bytes ?? 0), parts, graph, outside };
  }

  /** With `mayReuse`, it may write into the present objects, so nobody but the game may be holding them. */
  restore({ graph, outside }: StateSnapshot, mayReuse: boolean): void {
    this.#refresh();
    if (!mayReuse) this.#copier.discard(this.#graph);
    const install = (restored: unknown): void => {
      this.#graph = restored as Graph<Roots>;
      this.#tenant.changes = this.#graph.modules;
      this.#program.parkIterators();
      if (outside) this.#outside!.load(outside);
      this.#program.install(this.#tenant);
    };
    if (mayReuse) this.#copier.restoreOver(this.#graph, graph, install);
    else this.#copier.restore(graph, install);
  }

  /** The state for a checkpoint. `ofRun` names the engine's objects that it may point to. */
  *write(ofRun: RunObjects): Steps<{ state: StoredState; bytes: Uint8Array }> {
    this.#refresh();
    const outside = this.#cartridge.moduleState.map((module) => module.save());
    const vocabulary = vocabularyOf(this.#program, this.#cartridge, ofRun);
    return yield* this.#entered(writeState({ root: this.#graph, name: '', shown: this.#shown }, outside, vocabulary));
  }

  /** Puts a checkpoint's state into the modules. The caller checks the roots, and assigns them. */
  *read(state: StoredState, bytes: Uint8Array, ofRun: RunObjects): Steps<OpenedState> {
    this.reset();
    const { moduleState } = this.#cartridge;
    const opened = yield* this.#entered(readState(state, bytes, vocabularyOf(this.#program, this.#cartridge, ofRun)));
    if (opened.outside.length !== moduleState.length) {
      throw new UserError("the checkpoint was made when the game's moduleState had another length.");
    }
    for (const [index, module] of moduleState.entries()) module.restore(opened.outside[index]);
    return opened;
  }

  /** The stored hash, of the engine's own `facts` and of `objects`. See docs/spec/hash.md. */
  *hash(facts: unknown, objects: unknown): Steps<string> {
    const hasher = new Hasher();
    const options = { serializers: this.#cartridge.serializers, numbering: this.#numberings.hash };
    finish(hashGraph(facts, hasher));
    yield* this.#entered(hashGraph(objects, hasher, options));
    return hasher.finish();
  }

  /** Whether the last hash was of so many objects that it is worth spreading one over several frames. */
  get isSlowToHash(): boolean {
    return this.#numberings.hash.count > QUICK_TO_HASH + COST_OF_RESIDENT * this.#program.residentCount;
  }

  /** A stricter checksum of a value, for runs of the same code. It covers the game's module variables if asked to. */
  fingerprint(value: unknown, withModules: boolean): Steps<string> {
    this.#refresh();
    const { addresses } = this.#program;
    const isOurs = (resident: object): boolean =>
      addresses.get(resident)!.isOfGame && !this.#program.isAsLoaded(resident);
    const images = withModules ? [...this.#tenant.changes].filter(([resident]) => isOurs(resident)) : [];
    const changes = images.map(([resident, image]) => [resident, portableValuesOf(image)] as const);
    return this.#entered(fingerprint(value, { addresses, changes }, this.#numberings.fingerprint));
  }

  /** The game's module variables that ticks can reach, by file and by the name in the source. */
  variables(): Record<string, Record<string, unknown>> {
    this.enter();
    return this.#program.variables();
  }

  readonly #shown = (): unknown => ({ ...this.#graph, modules: this.#program.variables(true) });

  /** Other runs may play between the steps, but this one may not. */
  #entered<T>(steps: Steps<T>): Steps<T> {
    return eachStep(steps, (step) => {
      this.enter();
      return step();
    });
  }

  #refresh(): void {
    this.enter();
    this.#program.refresh();
  }
}
