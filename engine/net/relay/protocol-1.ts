// Built pages stay on the web for years, so the relay still serves protocol 1. Its clients reject any extra field.
import { Refusal, type RelayMessage } from '../protocol.js';

export function toProtocol1(message: RelayMessage): unknown[] {
  if (message[0] === 'refused') return message.slice(0, 2);
  if (message[0] !== 'lobby') return message;
  const { seats, spectators } = message[1];
  return ['lobby', seats.map((seat) => (seat && seat.status !== 'left' ? seat.name : null)), spectators.length];
}

/** Protocol 1 has no stick rows, and without them a client's game would differ from the others'. */
export function noSticksInProtocol1(): Refusal {
  return new Refusal(
    'mismatch',
    'a player in this match uses an analog stick, and your release of rcade is too old for that. Update rcade, or ask for a newer page.',
  );
}
