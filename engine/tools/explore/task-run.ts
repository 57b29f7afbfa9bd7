import { type Row, STICK_SIDES, stickAtRest } from '../../../inputs/row.js';
import { SeededRng } from '../../core/rng.js';
import type { Reads } from '../../core/seats.js';
import type { World } from '../../core/world.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import { type Archive, type Claim, HINTED, type TaskReport } from './archive.js';
import type { AutomaticCells, CellVisitor } from './cells/automatic.js';
import type { Measurement } from './cells/field-model.js';
import { FieldLog, measure, setClocksAhead } from './cells/probe.js';
import type { Monitor } from './monitor.js';
import { heavyTail, type SearchSetup, type Task } from './planner.js';
import { type InputSource, randomInput, scriptedInput } from './random-player.js';
import { type RunNode, rowsTo } from './run-tree.js';
import { causeOf, type Sighting } from './sighting.js';
import type { SnapshotCache } from './snapshot-cache.js';

/** What the tasks of one thread share. */
export interface TaskContext {
  readonly setup: SearchSetup;
  readonly archive: Archive;
  readonly monitor: Monitor;
  readonly cache: SnapshotCache;
  /** Undefined if the cartridge has a `cell` hint. */
  readonly automatic: AutomaticCells | undefined;
}

export interface Screen {
  readonly tick: number;
  readonly bitmap: Bitmap;
}

/** A burst of random play ends once it has found nothing new for this many ticks, or for a multiple of them. */
const PATIENCE = 40;
/** Ticks from one call of the `cell` hint to the next. */
const HINTED_INTERVAL = 3;
/** The chance that a burst keeps the style of play that found its starting state. */
const SAME_STYLE = 0.6;
/** The newest states may be doomed, so a burst starts from any of the last few. */
const RECENT_LEADS = 6;
const FEW_CELLS = 4000;
/** A node's id is made from its task's number and its own, so that every thread gives it the same one. */
const NODES_A_TASK = 2 ** 28;

/** Runs one task. It reads the archive, and puts all that it would change there in its report. */
export class TaskRun {
  /** The last new state that was drawn. */
  screen: Screen | undefined;
  readonly #task: Task;
  readonly #context: TaskContext;
  readonly #world: World;
  readonly #rng: SeededRng;
  readonly #nodes: RunNode[] = [];
  /** The nodes that are in new cells, or that a shortening search reached sooner. */
  readonly #leads: RunNode[] = [];
  readonly #claims: Claim[] = [];
  /** For each cell that the task has passed through, the tick before which it would claim the cell. */
  readonly #ticksToBeat = new Map<number, number>();
  readonly #sightings = new Map<string, TaskReport['sightings'][number]>();
  #ticks = 0;
  #style = 0;
  #ticksToLook = 0;
  /** The run so far is the run to this node, and then these rows. */
  #node: RunNode;
  #rows: Row[] = [];
  /** The cells that the state which is being examined could take over. */
  #wanted: (Omit<Claim, 'node'> & { readonly isNew: boolean })[] = [];
  /** The value of `#ticks` at which an ordinary state is drawn, as a sample. */
  readonly #sampleAt: number;

  constructor(task: Task, context: TaskContext) {
    this.#task = task;
    this.#context = context;
    this.#world = context.monitor.machine.world;
    this.#rng = new SeededRng(`task ${task.number} ${context.setup.seed}`);
    this.#node = task.start;
    this.#sampleAt = this.#rng.int(1, Math.max(task.ticks, 1024));
  }

  /** The run that is being played, up to and including the present tick. */
  get soFar(): { rows: Row[]; tick: number } {
    return { rows: [...rowsTo(this.#node), ...this.#rows], tick: this.#world.ticks };
  }

  run(index: number): TaskReport {
    const { kind, start } = this.#task;
    const { reads } = this.#world;
    this.#context.monitor.onSighting = (sighting) => this.#note(sighting);
    this.#returnTo(start);
    // What this thread's earlier tasks saw the game read must not show in the report.
    if (kind !== 'follow') for (const input of Object.keys(reads)) reads[input as keyof Reads] = false;
    if (kind === 'follow') this.#follow();
    if (kind === 'play') this.#play();
    if (kind === 'extend') this.#extend();
    const measurements = kind === 'probe' ? this.#probe() : [];
    const indexes = new Map(this.#nodes.map((node, at) => [node, at]));
    return {
      task: index,
      ticks: this.#ticks,
      nodes: this.#nodes.map((node) => ({ ...node, parent: indexes.get(node.parent!) ?? -1 })),
      claims: this.#claims,
      visited: Int32Array.from(this.#ticksToBeat.keys()),
      sightings: [...this.#sightings.values()],
      measurements,
      reads: { ...reads },
    };
  }

  #follow(): void {
    const { monitor, setup } = this.#context;
    monitor.checkConditions();
    this.screen = this.#inspect();
    this.#look();
    this.#burst(scriptedInput(setup.start.rows), Infinity);
  }

  /** Each burst after the first starts from one of the last states that the task has found. */
  #play(): void {
    const { ticks, start } = this.#task;
    this.#look();
    while (this.#ticks < ticks) {
      this.#style = this.#rng.next() < SAME_STYLE ? this.#node.style : this.#rng.int(0, 1e9);
      this.#burst(this.#randomInput(this.#rng), PATIENCE * heavyTail(this.#rng, 6));
      const back = Math.floor(RECENT_LEADS * this.#rng.next() * this.#rng.next());
      if (this.#ticks < ticks) this.#returnTo(this.#leads.at(-1 - back) ?? start);
      // Only a game that ends in `startup` has a node that cannot be played on from.
      if (this.#ticks === 0) this.#ticks = ticks;
    }
  }

  #extend(): void {
    this.#style = this.#rng.int(0, 1e9);
    if (this.#burst(this.#randomInput(this.#rng), Infinity)) this.#keep();
  }

  /** Returns whether the game is still running. */
  #burst(input: InputSource, patience: number): boolean {
    const world = this.#world;
    for (let deadline = world.ticks + patience; world.ticks < deadline; ) {
      if (world.ended || this.#ticks >= this.#task.ticks) break;
      if (!this.#step(input(world.ticks))) return false;
      if (this.#ticks === this.#sampleAt) this.#inspect();
      if ((--this.#ticksToLook <= 0 || world.ended) && this.#look()) deadline = world.ticks + patience;
    }
    return !world.ended;
  }

  #probe(): Measurement[] {
    const { monitor, archive } = this.#context;
    const { reader } = monitor;
    const world = this.#world;
    const ticks = Math.floor(this.#task.ticks / 3);
    this.#style = this.#rng.int(0, 1e9);
    const seed = `probe ${this.#rng.next()}`;
    const [played, idle, ahead] = (['played', 'idle', 'ahead'] as const).map((fork) => {
      this.#returnTo(this.#task.start);
      // A player who sits idle has let go of every key and stick.
      const input = fork === 'idle' ? scriptedInput(this.#releases()) : this.#randomInput(new SeededRng(seed));
      const log = new FieldLog(reader);
      if (fork === 'ahead') {
        // No real run reaches these states, so nothing that happens in them is reported.
        monitor.onSighting = () => {};
        setClocksAhead(world, reader, archive.model);
      }
      for (let tick = 0; tick < ticks && !world.ended; tick++) {
        if (!this.#step(input(world.ticks), fork !== 'ahead')) break;
        monitor.peek((state) => log.record(state));
      }
      return log;
    });
    this.#ticks = Math.max(this.#ticks, 1);
    return measure(played!, idle!, ahead!, ticks);
  }

  #releases(): Row[] {
    const { ticks: tick, seats } = this.#world;
    return seats.players
      .filter(({ present }) => present)
      .flatMap(({ number: player, held }): Row[] => [
        ...Object.keys(held).map((value) => ({ tick, player, event: 'release', value }) as const),
        ...STICK_SIDES.map((side) => ({ tick, player, event: 'stick', value: stickAtRest(side) }) as const),
      ]);
  }

  #randomInput(rng: SeededRng): InputSource {
    const { monitor, archive, setup } = this.#context;
    const controls = { rom: monitor.machine.ram.rom, reads: archive.reads, words: setup.words };
    return randomInput(controls, this.#style, rng, this.#world.seats.players);
  }

  #returnTo(node: RunNode): void {
    [this.#node, this.#rows] = [node, []];
    this.#context.cache.restore(node);
    this.#context.monitor.beginRun();
  }

  #step(rows: readonly Row[], usesHints = true): boolean {
    const { monitor } = this.#context;
    this.#ticks++;
    for (const row of rows) this.#rows.push(row);
    if (!monitor.step(rows)) return false;
    if (usesHints) monitor.checkConditions();
    return true;
  }

  /** Keeps the state if it can take over any cell. Returns whether it is progress that the task should build on. */
  #look(): boolean {
    const { monitor, automatic, archive } = this.#context;
    if (automatic) monitor.peek((state) => automatic.visit(state, this.#world.ticks, this.#visit));
    else this.#visit(monitor.hintedCell(), HINTED, HINTED);
    this.#ticksToLook = automatic?.interval ?? HINTED_INTERVAL;
    const wanted = this.#wanted;
    if (wanted.length === 0) return false;
    this.#wanted = [];
    // Drawing is slow. Once there are many cells, a task draws only one new combination of known values.
    const drawsAll = archive.size < FEW_CELLS || !this.screen;
    if (wanted.some(({ isNew, group, field }) => isNew && (drawsAll || group === field)))
      this.screen = this.#inspect() ?? this.screen;
    const isAtNode = this.#node.tick === monitor.played;
    if (this.#world.ended || !(isAtNode || this.#keep())) return false;
    const node = this.#nodes.lastIndexOf(this.#node);
    for (const { key, group, field } of wanted) this.#claims.push({ key, group, field, node });
    const isLead = wanted.some(({ isNew, group }) => group === this.#task.group && (isNew || this.#task.isShortening));
    if (isLead) this.#leads.push(this.#node);
    return isLead;
  }

  readonly #visit: CellVisitor = (key, group, field) => {
    const ticks = this.#context.monitor.played;
    const own = this.#ticksToBeat.get(key);
    if (own !== undefined && ticks >= own) return;
    const { archive } = this.#context;
    const { isShortening } = this.#task;
    const toBeat = own ?? archive.tickToBeat(key, isShortening);
    const isNew = toBeat === undefined;
    const isWanted = isNew ? archive.hasRoomIn(group) : ticks < toBeat;
    if (isWanted) this.#wanted.push({ key, group, field, isNew });
    this.#ticksToBeat.set(key, isWanted ? (isShortening ? ticks : 0) : (toBeat ?? 0));
  };

  /** Makes the current state a node. Returns false if it cannot be saved. */
  #keep(): boolean {
    const { monitor, cache } = this.#context;
    const snapshot = monitor.save();
    if (!snapshot) return false;
    const id = this.#task.number * NODES_A_TASK + this.#nodes.length;
    this.#node = { id, parent: this.#node, tick: monitor.played, rows: this.#rows, style: this.#style };
    this.#rows = [];
    this.#nodes.push(this.#node);
    cache.add(this.#node, snapshot);
    return true;
  }

  /** The checks that are too slow to make on every tick. */
  #inspect(): Screen | undefined {
    const { monitor } = this.#context;
    monitor.checkNumbers();
    monitor.save();
    const bitmap = monitor.draw();
    return bitmap && { tick: this.#world.ticks, bitmap };
  }

  #note(sighting: Sighting): void {
    const cause = causeOf(sighting);
    const best = this.#sightings.get(cause)?.length ?? this.#context.archive.lengthOf(cause);
    if (sighting.length < best) this.#sightings.set(cause, { ...sighting, rows: this.soFar.rows });
  }
}
