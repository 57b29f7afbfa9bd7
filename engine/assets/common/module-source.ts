import { isObject } from '../../../common/objects.js';
import { UNHASHED_SOURCE } from './unhashed.js';

/** Bytes are written as characters, shifted so that the common low values are digits and need no escape. */
const BYTE_SHIFT = 48;

const HELPERS = {
  ...UNHASHED_SOURCE,
  bytes: `(text) => Uint8Array.from(text, (character) => character.charCodeAt(0) - ${BYTE_SHIFT})`,
  freeze: 'Object.freeze',
};

/**
 * The source of an ES module whose default export is a copy of `root`, which holds JSON values, Uint8Arrays and
 * Uint32Arrays, and has no cycle. Shared objects stay shared, frozen ones frozen, and inherited fields inherited.
 */
export function moduleSource(root: object): string {
  const references = countReferences(root, (object) => [prototypeOf(object), ...fieldsOf(object)]);
  const owned = countReferences(root, fieldsOf);
  const helpers = new Set<keyof typeof HELPERS>();
  const names = new Map<object, string>();
  const declarations: string[] = [];

  const call = (helper: keyof typeof HELPERS, ...parameters: string[]): string => {
    helpers.add(helper);
    return `${helper}(${parameters})`;
  };
  const literalOf = (object: object): string => {
    if (Array.isArray(object)) return `[${object.map((item) => write(item))}]`;
    const fields = Object.entries(Object.getOwnPropertyDescriptors(object));
    return `{${fields.map(([key, { value }]) => `[${JSON.stringify(key)}]:${write(value)}`)}}`;
  };
  const prototypeExpressionOf = (prototype: object): string =>
    call('unhashed', literalOf(prototype), JSON.stringify(Object.keys(prototype)));
  const expressionOf = (object: object): string => {
    if (object instanceof Uint32Array) return `new Uint32Array([${object.join()}])`;
    if (object instanceof Uint8Array) {
      return call('bytes', JSON.stringify(Buffer.from(object.map((byte) => byte + BYTE_SHIFT)).toString('latin1')));
    }
    const prototype = prototypeOf(object);
    const plain = literalOf(object);
    const whole = prototype ? call('inherit', write(prototype, prototypeExpressionOf), plain) : plain;
    // A rollback could not undo a change to what is only inherited, so that is frozen.
    return Object.isFrozen(object) || !owned.has(object) ? call('freeze', whole) : whole;
  };
  const write = (value: unknown, express = expressionOf): string => {
    if (!isObject(value)) return JSON.stringify(value) ?? 'undefined';
    if (references.get(value) === 1) return express(value);
    if (!names.has(value)) {
      const expression = express(value);
      names.set(value, `shared${names.size}`);
      declarations.push(`const ${names.get(value)} = ${expression};`);
    }
    return names.get(value)!;
  };

  const exported = write(root);
  const preamble = Array.from(helpers, (name) => `const ${name} = ${HELPERS[name]};`);
  return [...preamble, ...declarations, `export default ${exported};`].join('\n');
}

function countReferences(root: object, childrenOf: (object: object) => unknown[]): Map<object, number> {
  const counts = new Map([[root, 1]]);
  for (const object of counts.keys()) {
    if (ArrayBuffer.isView(object)) continue;
    for (const child of childrenOf(object)) if (isObject(child)) counts.set(child, (counts.get(child) ?? 0) + 1);
  }
  return counts;
}

function fieldsOf(object: object): unknown[] {
  if (Array.isArray(object)) return object;
  return Object.values(Object.getOwnPropertyDescriptors(object)).map(({ value }) => value);
}

/** The prototype that `inherit` gave an object, if any. */
function prototypeOf(object: object): object | undefined {
  const prototype: object | null = Object.getPrototypeOf(object);
  return prototype && !Object.hasOwn(prototype, 'constructor') ? prototype : undefined;
}
