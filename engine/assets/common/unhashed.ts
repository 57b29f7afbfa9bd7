import { FIXED } from '../../state/marks.js';

/**
 * Games keep imported values in the RAM, where the hash counts their own fields. A field that is added to the
 * format later therefore goes on a prototype, which the hash leaves out and a restore keeps.
 *
 * The fields are writable, since a game may already assign one of the same name. Only those in `enumerable`
 * show up in `for...in` and in `--state`.
 */
export function unhashed<Fields extends object>(fields: Fields, enumerable: readonly string[] = []): Fields {
  for (const key of Object.keys(fields)) Object.defineProperty(fields, key, { enumerable: enumerable.includes(key) });
  return fields;
}

/** An object with the `own` fields, which inherits the others. */
export function inherit<Inherited extends object, Own extends object>(inherited: Inherited, own: Own): Inherited & Own {
  return Object.assign(Object.create(inherited), own);
}

/** Both functions again, for the modules that the importers write. */
export const UNHASHED_SOURCE = {
  unhashed: `(fields, enumerable) => {
  for (const key of Object.keys(fields)) Object.defineProperty(fields, key, { enumerable: enumerable.includes(key) });
  return Object.defineProperty(fields, '${FIXED}', {});
}`,
  inherit: '(inherited, own) => Object.assign(Object.create(inherited), own)',
};
