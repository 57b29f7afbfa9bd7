import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { differences } from '../../../../engine/state/inspect/compare.js';
import { romOf, straight } from '../../../support/games.js';

/** A game whose state is behind a handle, as that of a WebAssembly world is. `memory` holds what has not been freed. */
function gameWithHandle(save = (position) => ({ bytes: Float64Array.of(position) })) {
  const memory = new Map();
  class Handle {
    constructor(position) {
      memory.set(this, position);
    }
  }
  const serializer = {
    type: Handle,
    save: (handle) => save(memory.get(handle)),
    restore: ({ bytes }) => new Handle(bytes[0]),
    dispose(handle) {
      if (!memory.delete(handle)) throw new Error('it was freed twice');
    },
  };
  const rom = romOf({
    serializers: [serializer],
    startup() {
      const world = new Handle(0);
      return { world, alias: Object.freeze([world]), rocks: Array.from({ length: 300 }, (_, x) => ({ x })) };
    },
    custom({ objects, held, ticks }) {
      memory.set(objects.alias[0], memory.get(objects.world) + (held.right ? 2 : 1));
      if (ticks === 47) objects.late = new Handle(47);
    },
  });
  return { rom, memory };
}

test('an instance is restored through its serializer, and each one that a rollback discards is freed once', () => {
  const { rom, memory } = gameWithHandle();
  const ram = RAM.init(rom);
  for (const tick of [50, 45, 49, 33, 48]) ram.seek(tick);
  expect([...memory.values()]).toEqual([48, 47]);
  const row = { tick: 20, event: 'press', value: 'right' };
  ram.input(row);
  ram.seek(40);
  expect([[...memory.values()], memory.get(ram.objects.world)]).toEqual([[60], 60]);
  ram.seek(30);
  expect([...memory.values()]).toEqual([40]);
  expect(ram.hash()).toBe(straight(rom, [row], 30).hash());
});

test('the hash and the comparison cover what the serializer saves', () => {
  const { rom, memory } = gameWithHandle();
  const [first, second] = [RAM.init(rom), RAM.init(rom)];
  expect(second.hash()).toBe(first.hash());
  memory.set(second.objects.world, 5);
  expect(second.hash()).not.toBe(first.hash());
  const [difference] = differences(first.objects, second.objects);
  expect(difference).toEqual({ path: 'world.<saved>.bytes[0]', first: '0', second: '5' });
});

test('what a serializer returns is refused if the RAM could not hold it', () => {
  const { rom } = gameWithHandle(() => ({ when: new WeakRef({}) }));
  expect(() => RAM.init(rom)).toThrow('what the serializer saves of a Handle: saved.when is a WeakRef');
});
