import { type NamedRoot, refusalError } from '../inspect/refusal.js';
import { partsOfProxy } from '../runtime/proxies.js';
import { withPrototype } from '../values/codec.js';
import { announce, type Serializer, serializerOf } from '../values/serializers.js';
import { findOverlap, isPooled } from '../values/views.js';
import { BufferSaver } from './bytes.js';
import type { Layer } from './layer.js';
import { LiveGraph } from './live-graph.js';
import type { Part } from './part.js';
import { CopyRecipe, type Recipe } from './recipes.js';
import { finishAll, type Inheritance, restoreAnew, restoreInPlace } from './restore.js';
import { commit } from './save.js';
import { type Modules, Scanner } from './scanner.js';

/** An immutable copy of a graph of objects. Any copier with the same options can restore it. */
export interface Snapshot {
  /** About how much memory it holds, beside its parts. */
  readonly bytes: number;
  /** The memory that it may share with other snapshots, which is nearly all of it. */
  readonly parts: readonly Part[];
  readonly top: Layer;
  readonly inheritances: readonly Inheritance[];
}

export interface CopierOptions {
  /** What the root is called in a refusal. Default: `objects`. With an empty name, a path begins with a key of the root. */
  readonly name?: string;
  /** The objects that the graph may point to though no snapshot can hold them. Each copier restores them as its own. */
  readonly engineObjects?: readonly object[];
  readonly serializers?: readonly Serializer[];
  readonly modules?: Modules;
}

/** Called with the root of a restore before its generators go on with their loops, which may be over a module's Map. */
type OnFilled = (root: unknown) => void;

/** If a larger share of the objects changes, making all of them anew is quicker than finding out which ones did. */
const MAX_SHARE_CHANGED = 0.1;
/** Making this many bytes of a buffer anew takes about as long as making an object. */
const BYTES_PER_OBJECT = 64;

/** Takes and restores the snapshots of one live graph. */
export class Copier {
  readonly #name: string;
  readonly #serializers: readonly Serializer[];
  readonly #shown: Modules['shown'] | undefined;
  readonly #graph: LiveGraph;
  readonly #scanner: Scanner;
  /** Whether the last save found few changes. It starts true, so a copier that never saves restores in place. */
  #isMostlyStill = true;

  constructor({ name = 'objects', engineObjects = [], serializers = [], modules }: CopierOptions = {}) {
    this.#name = name;
    this.#serializers = serializers;
    this.#graph = new LiveGraph(engineObjects);
    this.#scanner = new Scanner(
      this.#graph,
      {
        has: (object) => !partsOfProxy(object) && (serializerOf(object, serializers) !== undefined || isPooled(object)),
        recipeOf: (object) => this.#copyOut(object),
      },
      modules,
    );
    this.#shown = modules?.shown;
    announce(serializers);
  }

  /** Throws at the first value that could not be restored. */
  save(root: unknown): Snapshot {
    const [graph, scanner, source] = [this.#graph, this.#scanner, { root, name: this.#name, shown: this.#shown }];
    scanner.scan(source, 'save');
    if (scanner.foundNewConstant) {
      graph.clear();
      scanner.scan(source, 'save');
    }
    this.#checkWholeGraph(source);
    const inheritances = this.#findInheritances();
    const size = scanner.queued + scanner.bufferBytes / BYTES_PER_OBJECT;
    this.#isMostlyStill = scanner.changes.count <= MAX_SHARE_CHANGED * size;
    const top = commit(graph, scanner.changes);
    const parts = [top, ...graph.records.layers.flatMap((layer) => layer.parts)];
    return { bytes: 500 + 8 * parts.length + 80 * inheritances.length, parts, top, inheritances };
  }

  /** Makes a new graph, which shares nothing mutable with the snapshot, with the live graph or with any other restore. */
  restore({ top, inheritances }: Snapshot, onFilled?: OnFilled): unknown {
    return this.#finish(restoreAnew(this.#graph, top, inheritances), onFilled);
  }

  /**
   * Restores a snapshot over the graph that `root` now leads to, which it discards as `discard` does. If few of those
   * objects change, it writes into them, so nobody but the game may be holding them.
   */
  restoreOver(root: unknown, snapshot: Snapshot, onFilled?: OnFilled): unknown {
    if (!this.#isMostlyStill || snapshot.inheritances.length > 0) this.discard(root);
    else if (this.#scanAndDispose(root)) return this.#finish(restoreInPlace(this.#graph, snapshot.top), onFilled);
    return this.restore(snapshot, onFilled);
  }

  /** Frees the serializers' instances in a graph that the game will not run on again. */
  discard(root: unknown): void {
    if (this.#serializers.some((serializer) => serializer.dispose)) this.#scanAndDispose(root);
  }

  #finish(root: unknown, onFilled: OnFilled | undefined): unknown {
    onFilled?.(root);
    finishAll(this.#graph);
    return root;
  }

  /** A state that is being thrown away may be over the limits, or have a getter that throws. Then this returns false. */
  #scanAndDispose(root: unknown): boolean {
    let isScanned = true;
    try {
      this.#scanner.scan({ root, name: this.#name }, 'restore');
    } catch {
      isScanned = false;
    }
    for (const object of this.#scanner.externalObjects.splice(0)) {
      serializerOf(object, this.#serializers)?.dispose?.(object);
    }
    return isScanned;
  }

  /** These refusals depend on more than one object, so they wait until the scan has ended. */
  #checkWholeGraph(source: NamedRoot): void {
    const { externalObjects, suspects } = this.#scanner;
    const overlapping = findOverlap(externalObjects.filter(isPooled));
    if (overlapping) {
      throw refusalError(source, overlapping, 'is a Buffer that overlaps another one. Use a Uint8Array for both.');
    }
    for (const [check, instance] of suspects) {
      const refusal = check((object) => this.#graph.holds(object));
      if (refusal) throw refusalError(source, instance, refusal);
    }
  }

  #findInheritances(): Inheritance[] {
    const graph = this.#graph;
    return this.#scanner.heirs.flatMap((heir): Inheritance[] => {
      const prototype = Object.getPrototypeOf(graph.objects[heir]);
      if (!graph.holds(prototype)) return [];
      return [[heir, graph.slotOf(prototype)!]];
    });
  }

  #copyOut(object: object): Recipe {
    const serializers = this.#serializers;
    const serializer = serializerOf(object, serializers);
    if (!serializer) return pooledRecipe(object as Uint8Array);
    const options = { name: `what the serializer saves of a ${object.constructor?.name}: saved`, serializers };
    const snapshot = new Copier(options).save(serializer.save(object));
    return new CopyRecipe(snapshot.parts, () => serializer.restore(new Copier(options).restore(snapshot)));
  }
}

function pooledRecipe(view: Uint8Array): Recipe {
  const { saved } = BufferSaver.of(new Uint8Array(view).buffer);
  const prototype = Object.getPrototypeOf(view);
  return new CopyRecipe([saved], () => withPrototype(new Uint8Array(saved.restore()), prototype));
}
