import { sha256 } from '../../../common/node/sha256.js';
import { isObject } from '../../../common/objects.js';
import { RUNTIME_KEY } from '../../state/runtime/index.js';
import type { ImportJob } from './import-job.js';
import { UNHASHED_SOURCE } from './unhashed.js';

/** Bytes are written as characters, shifted so that the common low values are digits and need no escape. */
const BYTE_SHIFT = 48;

const HELPERS = {
  ...UNHASHED_SOURCE,
  // Snapshots skip a typed array whose buffer is frozen.
  bytes: `(text) => {
  const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0) - ${BYTE_SHIFT});
  return Object.freeze(bytes.buffer), bytes;
}`,
  freeze: 'Object.freeze',
};

/** The import of a shared module is this, and then a hash of its source. */
export const SHARED_MODULE = 'rcade-shared:';

/**
 * The source of an ES module whose default export is a copy of `root`, which holds JSON values, Uint8Arrays and
 * Uint32Arrays, and has no cycle. Shared objects stay shared, frozen ones frozen, and inherited fields inherited.
 *
 * Each of the job's `parts` goes in a module of its own. That exports a function, which makes a new copy for each
 * asset, because the hash counts what two assets share.
 */
export function moduleSource(root: object, job?: ImportJob): string {
  const owned = countReferences(root, fieldsOf);
  const parts = new Map<readonly object[], string>();
  const imports = (job?.parts ?? []).map((part, index) => {
    const source = `export default () => {\n${statementsOf(part, 'return', owned, new Map())}\n};`;
    const name = SHARED_MODULE + sha256(source).slice(0, 16);
    job!.sharedModules.set(name, source);
    parts.set(part, `part${index}`);
    return `import makePart${index} from '${name}';\nconst part${index} = makePart${index}();`;
  });
  return [...imports, statementsOf(root, 'export default', owned, parts)].join('\n');
}

/** A module that is `source`, unless it loads for a replay of format 1 or 2. Then it is `oldSource`, which imports nothing. */
export function withOldRules(source: string, oldSource: string): string {
  const EXPORT = /^export default /m;
  return `${source.replace(EXPORT, 'const present = ')}
const makeOld = () => {\n${oldSource.replace(EXPORT, 'return ')}\n};
export default globalThis[Symbol.for('${RUNTIME_KEY}')]?.hasOldRules() ? makeOld() : present;`;
}

/** Code that makes `root`, and ends by giving it to `keyword`. `parts` has the names of lists that are made already. */
function statementsOf(
  root: object,
  keyword: string,
  owned: ReadonlyMap<object, number>,
  parts: ReadonlyMap<readonly object[], string>,
): string {
  const references = countReferences(root, (object) => [prototypeOf(object), ...fieldsOf(object)]);
  const helpers = new Set<keyof typeof HELPERS>();
  const names = pathsIn(parts);
  const declarations: string[] = [];

  const call = (helper: keyof typeof HELPERS, ...parameters: string[]): string => {
    helpers.add(helper);
    return `${helper}(${parameters})`;
  };
  const itemsOf = (array: readonly unknown[]): string[] => {
    const items: string[] = [];
    for (let at = 0; at < array.length; ) {
      const [part, name] = [...parts].find(([part]) => part.every((item, index) => array[at + index] === item)) ?? [];
      items.push(part ? `...${name}` : write(array[at]));
      at += part?.length ?? 1;
    }
    return items;
  };
  const literalOf = (object: object): string => {
    if (Array.isArray(object)) return `[${itemsOf(object)}]`;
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
    if (!names.has(value) && references.get(value) === 1) return express(value);
    if (!names.has(value)) {
      const expression = express(value);
      names.set(value, `shared${names.size}`);
      declarations.push(`const ${names.get(value)} = ${expression};`);
    }
    return names.get(value)!;
  };

  const exported = write(root);
  const preamble = Array.from(helpers, (name) => `const ${name} = ${HELPERS[name]};`);
  return [...preamble, ...declarations, `${keyword} ${exported};`].join('\n');
}

/** An expression for each object that these named values lead to. */
function pathsIn(named: ReadonlyMap<object, string>): Map<object, string> {
  const paths = new Map(named);
  for (const [object, path] of paths) {
    if (ArrayBuffer.isView(object)) continue;
    for (const key of [object, prototypeOf(object) ?? {}].flatMap(Object.getOwnPropertyNames)) {
      const child: unknown = object[key as keyof object];
      if (isObject(child) && !paths.has(child)) paths.set(child, `${path}[${JSON.stringify(key)}]`);
    }
  }
  return paths;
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
