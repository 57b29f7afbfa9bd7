import { quote } from '../../../common/errors.js';
import { type Hello, Refusal, type RoomSpec } from '../protocol.js';

/**
 * Throws a Refusal unless a peer has the room's token, and would play the same game as the peer that
 * created the room.
 */
export function checkAdmission(hello: Hello, creator: Hello, spec: RoomSpec): void {
  const { token, game, digest, settings } = hello;
  if (!equalInConstantTime(token, creator.token)) {
    throw new Refusal(
      'wrong-token',
      'there is no room with this link and token: the part after # is wrong or cut short. Copy the whole link again.',
    );
  }
  if (game !== creator.game) {
    throw new Refusal(
      'mismatch',
      `the cartridge differs: this room plays ${quote(creator.game)}, and you have ${quote(game)}.`,
    );
  }
  if (digest !== creator.digest) {
    const digests = `the room's source has the digest ${creator.digest.slice(0, 12)}, and yours ${digest.slice(0, 12)}`;
    const advice = `Get the host's copy of ${quote(game)}. If the files are the same, a tsconfig.json in a parent folder may differ.`;
    throw new Refusal('digest', `the cartridge differs: ${digests}. ${advice}`);
  }
  const roomSettings = new Map(Object.entries(spec.settings));
  for (const [name, value] of Object.entries(settings)) {
    if (roomSettings.get(name) === value) continue;
    throw new Refusal(
      'mismatch',
      `the settings differ: the room has ${quote(name)} at ${quote(roomSettings.get(name))}, and you at ${quote(value)}.`,
    );
  }
}

/** Every character is compared, so the time taken does not show how close a guess was. */
function equalInConstantTime(guess: string, secret: string): boolean {
  let difference = guess.length ^ secret.length;
  for (let at = 0; at < guess.length; at++) difference |= guess.charCodeAt(at) ^ secret.charCodeAt(at);
  return difference === 0;
}
