import { quote } from '../../../common/errors.js';
import { type Hello, Refusal } from '../protocol.js';
import { fingerprint } from './fingerprint.js';
import type { Charter } from './journal.js';

export function checkToken({ token }: Hello, charter: Charter): void {
  if (fingerprint(token) === charter.token) return;
  throw new Refusal(
    'wrong-token',
    'there is no room with this link and token: the part after # is wrong or cut short. Copy the whole link again.',
  );
}

/** Throws a Refusal unless a peer would play the same game as the peer that created the room. */
export function checkGame({ game, digest, settings }: Hello, charter: Charter): void {
  if (game !== charter.game) {
    throw new Refusal(
      'mismatch',
      `the cartridge differs: this room plays ${quote(charter.game)}, and you have ${quote(game)}.`,
    );
  }
  if (digest !== charter.digest) {
    throw new Refusal(
      'digest',
      'this game has been updated. Ask the host to reload the page and send a new link, and reload yours too.',
    );
  }
  const roomSettings = new Map(Object.entries(charter.spec.settings));
  for (const [name, value] of Object.entries(settings)) {
    if (roomSettings.get(name) === value) continue;
    throw new Refusal(
      'mismatch',
      `the settings differ: the room has ${quote(name)} at ${quote(roomSettings.get(name))}, and you at ${quote(value)}.`,
    );
  }
}
