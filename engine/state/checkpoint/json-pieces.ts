import { isObject } from '../../../common/objects.js';

const ITEMS_IN_PIECE = 2000;

/** The text of `JSON.stringify` for plain data, in pieces that are each quick to make. */
export function* jsonPieces(value: unknown): Generator<string> {
  if (Array.isArray(value)) {
    yield '[';
    for (let start = 0; start < value.length; start += ITEMS_IN_PIECE) {
      if (start > 0) yield ',';
      yield* itemPieces(value.slice(start, start + ITEMS_IN_PIECE));
    }
    yield ']';
  } else if (isObject(value)) {
    yield '{';
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    for (const [index, [key, field]] of fields.entries()) {
      yield `${index > 0 ? ',' : ''}${JSON.stringify(key)}:`;
      yield* jsonPieces(field);
    }
    yield '}';
  } else {
    yield JSON.stringify(value ?? null);
  }
}

function* itemPieces(items: readonly unknown[]): Generator<string> {
  if (!items.some(isObject)) return yield JSON.stringify(items).slice(1, -1);
  for (const [index, item] of items.entries()) {
    if (index > 0) yield ',';
    yield* jsonPieces(item);
  }
}
