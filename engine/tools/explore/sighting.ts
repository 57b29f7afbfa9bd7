import type { CartridgeError } from '../../core/cartridge-error.js';
import { explain, placesOf } from '../../loader/places.js';

/** Something worth reporting that a run showed. It is plain data, so that a worker can send it. */
export interface Sighting {
  readonly kind: 'crash' | 'broken' | 'goal';
  /** Sightings of one kind and name have one cause. */
  readonly name: string;
  /** What must be done to see it: running the tick, or looking at the state in some way. */
  readonly seenBy: 'tick' | 'draw' | 'save' | 'nan';
  readonly tick: number;
  /** How many ticks a replay needs to show it. */
  readonly length: number;
  readonly message: string;
}

export function causeOf({ kind, name }: { readonly kind: string; readonly name: string }): string {
  return `${kind} ${name}`;
}

/** Names a crash by its line. If the line is unknown, the name is the message with its numbers left out. */
function crashName(error: CartridgeError): string {
  const cause = error.cause instanceof Error ? error.cause.message : String(error.cause);
  return placesOf(error.cause)[0] ?? cause.replace(/\[\d+\]/g, '[]').replace(/-?\d[\d.]*/g, 'N');
}

export function crashSighting(error: CartridgeError): Sighting {
  const seenBy = error.phase === undefined ? 'save' : error.phase === 'draw' ? 'draw' : 'tick';
  const { tick = 0, replayLength: length } = error;
  return { kind: 'crash', name: crashName(error), seenBy, tick, length, message: explain(error) };
}
