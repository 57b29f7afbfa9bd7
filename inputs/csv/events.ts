// What the reader and the writer both know about the tick form.
import { ROW_EVENTS } from '../row.js';

/** Rows that say how the run starts. They belong on tick 0. A `save` row is one only if it names no player. */
const FACTS = ['format', 'game', 'origin', 'version', 'seed', 'set', 'save'] as const;
/** Rows that record something about the run at one tick. */
const MARKS = ['hash', 'end', 'alive', 'note', 'checkpoint'] as const;

export type Fact = (typeof FACTS)[number];
export type Mark = (typeof MARKS)[number];

export const EVENTS: readonly string[] = [...new Set([...ROW_EVENTS, ...FACTS, ...MARKS])];
export const TAKES_NO_VALUE: readonly string[] = ['join', 'leave', 'end', 'alive'];
