// A checkpoint comes from friends and peers, so it may hold anything.
import fs, { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { deflateSync, strToU8 } from 'fflate';
import { describe, expect, test } from 'vitest';
import { finish } from '../../../../common/steps.js';
import { isFailure } from '../../../../engine/core/cartridge-error.js';
import { RAM, UserError } from '../../../../engine/index.js';
import { load } from '../../../../engine/loader/load.js';
import { joined, pack, unpack } from '../../../../engine/state/checkpoint/container.js';
import { outsidePrototypes, outsideValues } from '../../../../engine/state/checkpoint/outside.js';
import { Hasher } from '../../../../engine/state/index.js';
import { ROOT } from '../../../support/folder.js';
import { fuzz } from '../../../support/fuzz.js';
import { freshRom } from '../../../support/moved.js';
import { cartridge } from '../../../support/whole-program.js';

const FROZEN = join(ROOT, 'test/frozen/checkpoint-1');
const { rom } = await load(join(FROZEN, 'every-kind.ts'));
const SAMPLE = readFileSync(join(FROZEN, 'every-kind.checkpoint'));

const open = (checkpoint, game = rom) => RAM.init(game, { checkpoint });

function edited(edit, checkpoint = SAMPLE) {
  const contents = finish(unpack(checkpoint));
  edit(contents.body.state.graph, contents);
  return finish(pack(contents));
}

/** A checkpoint with a true checksum, whatever its head claims. */
function sealed(sizes, body) {
  const packed = joined([
    strToU8(`rcade checkpoint ${sizes}\n${JSON.stringify(finish(unpack(SAMPLE)).facts)}\n`),
    body,
  ]);
  const hasher = new Hasher();
  hasher.bytes(packed.buffer);
  return joined([packed, strToU8(hasher.finish())]);
}

test('any byte that is changed or cut off gets a clear error', () => {
  const property = fc.property(fc.nat(SAMPLE.length - 1), fc.integer({ min: 1, max: 255 }), (at, bits) => {
    const changed = Uint8Array.from(SAMPLE, (byte, index) => (index === at ? byte ^ bits : byte));
    for (const bytes of [changed, SAMPLE.subarray(0, at)])
      expect(() => open(bytes)).toThrow(/^(this is not a checkpoint|the checkpoint is (damaged|from a newer rcade))/);
  });
  fuzz(property, 100);
  expect(() => open('text')).toThrow('this is not a checkpoint');
});

test('a checkpoint whose values have been changed opens or gets a clear error, and leaves the host and the game alone', () => {
  const placesIn = (holder) =>
    Object.keys(holder).flatMap((key) => [
      [holder, key],
      ...(Object(holder[key]) === holder[key] ? placesIn(holder[key]) : []),
    ]);
  const odd = fc.constantFrom(
    null,
    true,
    -1,
    0.5,
    1e9,
    2 ** 53,
    '',
    '__proto__',
    'constructor',
    'length',
    [],
    {},
    [[]],
    undefined,
  );
  const small = fc.integer({ min: -40, max: 120 });
  const edits = fc.array(fc.tuple(fc.nat(), fc.oneof(odd, small, small.map(String), fc.record({ from: fc.nat() }))), {
    minLength: 1,
    maxLength: 3,
  });
  const hostState = () =>
    [Object, Array, Function, Map, Error, Math, RAM]
      .flatMap((it) => [it, it.prototype ?? {}])
      .flatMap((it) => Object.entries(Object.getOwnPropertyDescriptors(it)));
  const [before, hash] = [hostState(), open(SAMPLE).hash()];
  const outcomes = { opened: 0, refused: 0 };
  const property = fc.property(fc.noBias(edits), (changes) => {
    const checkpoint = edited((_, { facts, body }) => {
      const places = [...placesIn(facts), ...placesIn(body)];
      for (const [at, value] of changes) {
        const [[holder, key], [source, sourceKey]] = [at, value?.from ?? 0].map(
          (index) => places[index % places.length],
        );
        holder[key] = structuredClone(value?.from === undefined ? value : source[sourceKey]);
      }
    });
    try {
      const ram = open(checkpoint);
      outcomes.opened++;
      ram.tick();
      ram.hash();
    } catch (error) {
      if (!isFailure(error)) throw error;
      outcomes.refused++;
    }
  });
  fuzz(property, 200);
  expect(Math.min(outcomes.opened, outcomes.refused)).toBeGreaterThan(15);
  const changed = hostState().filter(
    ([key, { value }], at) => key !== before[at]?.[0] || value !== before[at][1].value,
  );
  expect([changed.map(([key]) => key), open(SAMPLE).hash()]).toEqual([[], hash]);
});

describe('a size is limited before memory is allocated for', () => {
  const zeros = deflateSync(new Uint8Array(1 << 20));
  const bufferOf = ({ groups }) => groups.find(({ kind }) => kind === 'buffer');
  test.each([
    ['a body that claims too much', () => sealed('1 10 999999999999', zeros), 'too large'],
    ['a body that claims more than it could unpack to', () => sealed('1 10 200000000', zeros), 'damaged'],
    ['a body that unpacks to more than it claims', () => sealed('1 10 0', zeros), 'damaged'],
    [
      'lists that take little room to write',
      () => sealed('1 2100000 0', deflateSync(strToU8('['.repeat(2_100_000)))),
      'too large',
    ],
    [
      'objects with no fields',
      () => edited(({ groups }) => groups.push({ kind: 'object', class: 'Object', count: 1e9, keys: [], columns: [] })),
      'too large',
    ],
    ['a buffer', () => edited((graph) => bufferOf(graph).columns[1].fill(1e9)), 'damaged'],
    ['a buffer that can grow', () => edited((graph) => bufferOf(graph).columns[2].fill(4e9)), 'too large'],
  ])('%s', (_, make, message) => {
    const checkpoint = make();
    expect(() => open(checkpoint)).toThrow(UserError);
    expect(() => open(checkpoint)).toThrow(message);
  });
});

test('a newer revision says so', () => {
  expect(() => open(sealed('2 0 0', new Uint8Array()))).toThrow('from a newer rcade');
});

describe('it cannot name what belongs to the host', () => {
  const source = cartridge({
    top: `import fs from 'node:fs'; class Own {} const tools = { fs, Function, run: globalThis.eval, root: globalThis, base: Object.prototype, Own, ok: {} };`,
    startup: "return { held: 'here' };",
    tick: 'return typeof tools;',
  });
  const holding = async (atom) => {
    const game = await freshRom(source);
    const put = ({ atoms }) => atoms.splice(atoms.indexOf('here'), 1, atom);
    return open(edited(put, RAM.init(game).checkpoint()), game).objects.held;
  };
  const path = (...steps) => [
    'own',
    [
      ['', ''],
      [['tools', ['game.ts'], 0], ...steps],
    ],
  ];

  test("though it can name the game's own", async () => {
    expect([(await holding(path('.Own'))).name, await holding(['outside', 'Math.abs'])]).toEqual(['Own', Math.abs]);
  });

  test.each([
    ...[
      'Function',
      'eval',
      'Object',
      'globalThis',
      'Array.prototype',
      'Tasks.prototype',
      'Math.constructor',
      '__proto__',
    ].map((name) => [['outside', name]]),
    ...['.fs', '.Function', '.run', '.root', '.base', '.<prototype>', '.constructor'].map((step) => [path(step)]),
    [path('.fs', '.constants')],
    [path('.Own', '.<prototype>')],
    [path('.Own', '.constructor')],
  ])('%j', async (atom) => {
    await expect(holding(atom)).rejects.toThrow(/objects.held is the value .*, which is gone/);
  });

  test('and the fixed list has none of it', () => {
    const [values, prototypes] = [outsideValues([]), outsidePrototypes()];
    const forbidden = [
      Function,
      globalThis,
      Object,
      Reflect,
      Reflect.get,
      Object.getPrototypeOf,
      Function.prototype.call,
      fs,
    ];
    expect([...forbidden, Object.prototype, Array.prototype].map((it) => values.nameOf(it)).filter(Boolean)).toEqual(
      [],
    );
    expect(prototypes.nameOf(Function.prototype)).toBeUndefined();
  });
});
