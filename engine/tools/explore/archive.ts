import type { Row } from '../../../inputs/row.js';
import type { Rng } from '../../core/rng.js';
import type { Reads } from '../../core/seats.js';
import { type Cell, CellGroup, weightedPick } from './cell-group.js';
import { FieldModel, type Measurement } from './cells/field-model.js';
import { ROOT, type RunNode } from './run-tree.js';
import { causeOf, type Sighting } from './sighting.js';

export const MAX_CELLS = 200_000;
/** The group of the cells that a cartridge's hint gives. */
export const HINTED = 0;
/** A group of automatic cells starts with room for this many, and gains one more every so many ticks of search. */
const GROUP_ROOM = { first: 500, ticksEach: 400 };
/** Passing through a cell counts for less than starting there. */
const PASSING_VISIT = 0.3;
/** A node may be a dead end, such as a fall into a pit. After this many tries, another run may take over its cell. */
const MAX_TRIES = 3;
/** When a field's values are grouped into wider ranges, this many of its old cells stay, so that no progress is lost. */
const KEPT_WHEN_REGROUPED = 32;

/** Says that a node is worth keeping for a cell. `node` is an index into the report's nodes, or -1 for the task's start. */
export interface Claim {
  readonly key: number;
  readonly group: number;
  readonly field: number;
  readonly node: number;
}

/** What one task did. It is plain data, so that it can be sent to every thread. */
export interface TaskReport {
  /** The task's position in its round. */
  readonly task: number;
  readonly ticks: number;
  /** `parent` is an index, as in a claim. */
  readonly nodes: readonly (Omit<RunNode, 'parent'> & { readonly parent: number })[];
  readonly claims: readonly Claim[];
  /** The keys of all the cells that it passed through. */
  readonly visited: Int32Array;
  readonly sightings: readonly (Sighting & { readonly rows: readonly Row[] })[];
  readonly measurements: readonly Measurement[];
  readonly reads: Reads;
}

/** All that the search knows. Every thread keeps a copy, and the copies agree because they merge the same reports. */
export class Archive {
  readonly model = new FieldModel();
  /** The kinds of input that the game has been seen to read. */
  readonly reads: Reads;
  searched = 0;
  /** The value of `searched` when the last new cell was found. */
  lastDiscovery = 0;
  readonly #cells = new Map<number, Cell>();
  readonly #groups = new Map<number, CellGroup>();
  /** The length of the shortest run that shows each cause. */
  readonly #lengths = new Map<string, number>();

  constructor(reads: Reads) {
    this.reads = { ...reads };
  }

  get size(): number {
    return this.#cells.size;
  }

  groupSize(group: number): number {
    return this.#groups.get(group)?.cells.length ?? 0;
  }

  hasRoomIn(group: number): boolean {
    const room = group === HINTED ? Infinity : GROUP_ROOM.first + this.searched / GROUP_ROOM.ticksEach;
    return this.size < MAX_CELLS && this.groupSize(group) < room;
  }

  /** A run that reaches the cell before this tick takes it over. It is undefined for a new cell. */
  tickToBeat(key: number, isShortening: boolean): number | undefined {
    const cell = this.#cells.get(key);
    if (!cell || isShortening) return cell?.node.tick;
    return cell.node.tick * (cell.tries >= MAX_TRIES ? 1.5 : 0.9);
  }

  /** The length of the shortest run that shows a cause. */
  lengthOf(cause: string): number {
    return this.#lengths.get(cause) ?? Infinity;
  }

  /** A node appears once for every cell that it holds. */
  nodes(): RunNode[] {
    return Array.from(this.#cells.values(), ({ node }) => node);
  }

  /** Returns the report's last node. */
  merge(report: TaskReport, start: RunNode, isShortening: boolean): RunNode | undefined {
    this.searched += report.ticks;
    for (const [kind, isRead] of Object.entries(report.reads)) this.reads[kind as keyof Reads] ||= isRead;
    for (const sighting of report.sightings) {
      this.#lengths.set(causeOf(sighting), Math.min(sighting.length, this.lengthOf(causeOf(sighting))));
    }
    const nodes: RunNode[] = [];
    for (const node of report.nodes) nodes.push({ ...node, parent: nodes[node.parent] ?? start });
    for (const claim of report.claims) this.#settle(claim, nodes[claim.node] ?? start, isShortening);
    for (const key of report.visited) {
      const cell = this.#cells.get(key);
      if (cell) cell.visits += PASSING_VISIT;
    }
    if (report.measurements.length > 0) this.model.probes++;
    for (const measurement of report.measurements) {
      const news = this.model.add(measurement);
      if (news) this.#forget(measurement.id, news === 'time' ? 0 : KEPT_WHEN_REGROUPED);
    }
    return nodes.at(-1);
  }

  /** Picks states to return to, each with the group that it was picked for. None is on `maxTick` or later. */
  choose(count: number, rng: Rng, maxTick: number): { start: RunNode; group: number }[] {
    const groups = Array.from(this.#groups.values(), (group) => ({ group, weight: this.#weightOf(group) }));
    return Array.from({ length: count }, () => {
      const group = weightedPick(groups, ({ weight }) => weight, rng)?.group;
      const cell = group?.choose(rng, maxTick);
      if (!cell) return { start: ROOT, group: HINTED };
      cell.visits++;
      cell.tries++;
      return { start: cell.node, group: group!.id };
    });
  }

  /** A field that takes many values makes new cells all the time, and each of them means little. */
  #weightOf({ id, field, freshness }: CellGroup): number {
    if (id === HINTED || !this.model.isSettled(this.model.profileOf(field))) return freshness;
    const values = Math.max(1, this.groupSize(field) / (id === field ? 16 : 2));
    return freshness / (values * values);
  }

  #settle({ key, group: id, field }: Claim, node: RunNode, isShortening: boolean): void {
    const cell = this.#cells.get(key);
    if (cell) {
      if (node.tick >= this.tickToBeat(key, isShortening)!) return;
      [cell.node, cell.tries] = [node, 0];
      // The cells after this one can now be reached sooner too, so it is worth playing on from here again.
      if (isShortening) cell.visits = 0;
    } else if (this.hasRoomIn(id) && !this.model.profileOf(field)?.isTime) {
      const group = this.#groups.get(id) ?? new CellGroup(id, field);
      this.#groups.set(id, group);
      group.cells.push({ node, visits: 0, tries: 0 });
      this.#cells.set(key, group.cells.at(-1)!);
      this.lastDiscovery = this.searched;
    }
  }

  /** Forgets the cells that depend on a field, apart from the newest few in each group. */
  #forget(field: number, kept: number): void {
    const groups = [...this.#groups.values()].filter((group) => group.field === field);
    const dropped = new Set(groups.flatMap(({ cells }) => cells.splice(0, cells.length - kept)));
    for (const { id, cells } of groups) if (cells.length === 0) this.#groups.delete(id);
    if (dropped.size > 0) for (const [key, cell] of this.#cells) if (dropped.has(cell)) this.#cells.delete(key);
  }
}
