import type { FieldModel } from './field-model.js';
import type { FieldReader, GameState, Reading } from './field-reader.js';
import { mix, mixNumber } from './keys.js';

/** A function that is called for each cell that a state is in, with its group and the field that the group depends on. */
export type CellVisitor = (key: number, group: number, field: number) => void;

interface Feature {
  readonly id: number;
  readonly key: number;
}

/** Every condition is paired with every position, so only those nearest to `ram.objects` are used. */
const [MAX_CONDITIONS, MAX_POSITIONS] = [24, 6];
/** A field with more values than this is not combined with others. */
const MAX_CONDITION_VALUES = 40;
const [VALUES_A_TICK, MAX_INTERVAL] = [8, 12];
const ALL_CONDITIONS = 1;

/**
 * Works out cells from the RAM. A state is in many cells at once, and it is new if any of them is:
 *
 * - each field's value, such as `lives` is 3, or `hero.x` is from 32 to 47;
 * - each object's position, which is made of the two fields that take longest to cross their range;
 * - each position together with each field that rarely changes, such as the hero's position on level 2;
 * - each position together with all of those fields at once.
 */
export class AutomaticCells {
  /** How many ticks to play before the next visit. A visit to a large RAM takes the time of many ticks. */
  interval = 1;
  readonly #reader: FieldReader;
  readonly #model: FieldModel;
  readonly #valuesSeen: (field: number) => number;

  constructor(reader: FieldReader, model: FieldModel, valuesSeen: (field: number) => number) {
    this.#reader = reader;
    this.#model = model;
    this.#valuesSeen = valuesSeen;
  }

  visit(state: GameState, tick: number, visit: CellVisitor): void {
    const reader = this.#reader;
    reader.read(state);
    this.interval = Math.min(MAX_INTERVAL, Math.ceil((reader.count + 1) / VALUES_A_TICK));
    // The tables are read as rarely as the largest RAM is, so that a constant one does not slow down the search.
    if (tick % MAX_INTERVAL < this.interval) reader.addTables();
    const conditions: Feature[] = [];
    const positions: Feature[] = [];
    let situation = 0;
    for (let start = 0, end = 0; start < reader.count; start = end) {
      const { holder, field: first } = reader.readings[start]!;
      let [bestSpan, secondSpan, best, second, group] = [0, 0, 0, 0, 0];
      for (; end < reader.count && reader.readings[end]!.holder === holder; end++) {
        const reading = reader.readings[end]!;
        const { id, inList } = reading.field;
        const profile = this.#model.profileOf(id);
        if (profile?.isTime) continue;
        const key = mixNumber(id, rounded(reading, profile?.width(this.#model.zoom) ?? 0));
        visit(key, id, id);
        if (!inList && conditions.length < MAX_CONDITIONS && this.#model.isSettled(profile) && this.#hasFewValues(id)) {
          conditions.push({ id, key });
          situation = (situation + key) | 0;
        }
        if (!profile?.isMoving) continue;
        if (profile.span > bestSpan) {
          [secondSpan, second, bestSpan, best, group] = [bestSpan, best, profile.span, key, id];
        } else if (profile.span > secondSpan) {
          [secondSpan, second] = [profile.span, key];
        }
      }
      if (bestSpan === 0) continue;
      const position = { id: mix(first.id, 0), key: mix(best + second, 0) };
      if (secondSpan > 0) visit(position.key, position.id, group);
      if (!first.inList && positions.length < MAX_POSITIONS) positions.push(position);
    }
    if (conditions.length > 1) {
      visit(mix(situation, 0), ALL_CONDITIONS, ALL_CONDITIONS);
      conditions.push({ id: ALL_CONDITIONS, key: situation });
    }
    for (const position of positions) {
      for (const { id, key } of conditions) visit(mix(position.key, key), mix(position.id, id), id);
    }
  }

  #hasFewValues(field: number): boolean {
    const values = this.#valuesSeen(field);
    return values > 1 && values <= MAX_CONDITION_VALUES;
  }
}

function rounded({ value, isAmount }: Reading, width: number): number {
  return isAmount && width > 0 ? Math.floor(value / width) * width : value;
}
