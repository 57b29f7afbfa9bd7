import { UserError } from '../../../common/errors.js';
import { pathOf } from '../inspect/paths.js';
import { partsOfProxy } from '../runtime/proxies.js';
import { isFixed, isKnownConstant } from '../values/constants.js';
import { capture, type Image, layoutOf, matches, residentInfoOf } from './image.js';
import type { Address, Survey } from './survey.js';

/** Every 30 ticks, one turn compares about 64 KiB. */
const [TURN_TICKS, TURN_BYTES] = [30, 65_536];
/** An object and each of its values count as this many bytes, since they take as long to compare. */
const [OBJECT_BYTES, VALUE_BYTES] = [2048, 64];

interface Watched {
  readonly object: object;
  readonly image: Image;
  readonly address: Address;
}

/**
 * JavaScript cannot freeze the bytes of a picture, the entries of a Map or a private member, and no snapshot holds those
 * of a constant. Comparing them all on every save would be slow, so they take turns.
 */
export class ConstantWatch {
  readonly #turns: Watched[][] = [];

  constructor({ addresses, foreign }: Survey) {
    let bytes = 0;
    for (const [object, address] of addresses) {
      if (!address.isOfGame || foreign.has(object) || !isUnprotected(object)) continue;
      const image = capture(object, layoutOf(object));
      const turn = Math.floor(bytes / TURN_BYTES);
      this.#turns[turn] ??= [];
      this.#turns[turn].push({ object, image, address });
      bytes += OBJECT_BYTES + VALUE_BYTES * image.length + (object instanceof ArrayBuffer ? object.byteLength : 0);
    }
  }

  /** The turn depends only on the tick, so a replay stops where its run did. */
  check(tick: number): void {
    if (tick % TURN_TICKS !== 0) return;
    for (const { object, image, address } of this.#turns[(tick / TURN_TICKS) % this.#turns.length] ?? []) {
      if (matches(object, image)) continue;
      const path = pathOf(object instanceof ArrayBuffer ? (address.parent ?? address) : address);
      throw new UserError(
        `${path} has been changed, but the ROM's constants and imported files are not rolled back. Change a copy instead.`,
      );
    }
  }
}

function isUnprotected(object: object): boolean {
  // A RegExp keeps its place during every search.
  if (partsOfProxy(object) || object instanceof RegExp) return false;
  const { kind, hidden } = residentInfoOf(object);
  if (kind === 'buffer') return Object.isFrozen(object);
  if (isFixed(object)) return true;
  return isKnownConstant(object) && (kind === 'map' || kind === 'set' || hidden !== undefined);
}
