import { quote, UserError } from '../../common/errors.js';
import type { Steps } from '../../common/steps.js';
import { formatJson } from '../../inputs/save-data.js';

/** Something that a tick asks of the world outside, and that no rollback could take back. See `Outbox`. */
export type Effect = GameEvent | SaveGame | LoadGame;

/** One call of `ram.emit`. */
export interface GameEvent {
  readonly kind: 'event';
  readonly name: string;
  /** The value as it was at the call. */
  readonly json: string;
}

export interface SaveGame {
  readonly kind: 'save';
  readonly slot: string;
  /** The steps that write the state at the end of the tick. The outbox adds them. */
  readonly checkpoint?: Steps<Uint8Array>;
}

export interface LoadGame {
  readonly kind: 'load';
  readonly slot: string;
}

export function gameEvent(name: unknown, value: unknown = null): GameEvent {
  if (typeof name !== 'string' || name === '')
    throw new UserError(`ram.emit takes the event's name first, such as 'score', not ${quote(name)}.`);
  return { kind: 'event', name, json: formatJson(value, "the event's value") };
}
