// The copier's side of closures, generators and private members. These are tagged by hand, as the compile step tags them.
import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { finish } from '../../../../common/steps.js';
import { Machine } from '../../../../engine/core/machine.js';
import { Copier } from '../../../../engine/state/copy/copier.js';
import { fingerprint } from '../../../../engine/state/hash/fingerprint.js';
import { differences } from '../../../../engine/state/inspect/compare.js';
import { describeValue } from '../../../../engine/state/inspect/describe.js';
import { closure, Site, share } from '../../../../engine/state/runtime/functions.js';
import { markCompiled, setTraits } from '../../../../engine/state/runtime/hidden.js';
import { runAsGame } from '../../../../engine/state/runtime/running.js';
import { Variable } from '../../../../engine/state/runtime/variable.js';
import { stateAsJson } from '../../../../engine/tools/state-json.js';
import { ramHolding, romOf } from '../../../support/games.js';

const made = (names, factory, ...values) => runAsGame(undefined, () => closure(new Site(factory, names), values));
const getter = (value) => made(['held'], (held) => () => held, value);
const counter = (count) => made(['count'], (count) => () => ++count.value, count);
const roundTrip = (value) => new Copier().restore(new Copier().save(value));
const hashOf = (make, fields = {}) => ramHolding(make, fields).hash();

class Safe {
  #code;
  constructor(code) {
    this.#code = code;
  }
  static {
    markCompiled(Safe.prototype);
    const hidden = {
      names: ['#code'],
      create: () => new Safe(),
      read: (safe) => (#code in safe ? [safe.#code] : undefined),
      write: (safe, [code]) => {
        safe.#code = code;
      },
    };
    setTraits(Safe.prototype, { hidden });
  }
  get code() {
    return this.#code;
  }
}

test('closures that share a variable still share it, and a top-level function keeps its identity', () => {
  const [count, top] = [new Variable(0), share(() => {})];
  const state = { first: Object.assign(counter(count), { calls: 7 }), second: counter(count), top };
  const copy = roundTrip({ ...state, again: state.first });
  expect([copy.first(), copy.second(), count.value, copy.first.calls]).toEqual([1, 2, 0, 7]);
  expect([copy.again === copy.first, copy.top === top]).toEqual([true, true]);
});

test('a frozen object that holds a closure is copied, since the closure can change', () => {
  const state = Object.freeze({ next: counter(new Variable(0)) });
  const copy = roundTrip(state);
  state.next();
  expect(copy.next()).toBe(1);
});

test('a chain of 20,000 closures is restored', () => {
  const site = new Site((held) => () => held, ['held']);
  let chain = null;
  runAsGame(undefined, () => {
    for (let link = 0; link < 20_000; link++) chain = closure(site, [chain]);
  });
  let length = 0;
  for (let link = roundTrip(chain); link; link = link()) length++;
  expect(length).toBe(20_000);
});

test('a captured ram or rng is that of the RAM that restores', () => {
  const startup = (ram) => ({ ram: getter(ram), rng: getter({ inner: new Variable(ram.rng) }) });
  const machine = Machine.start(romOf({ startup }));
  const twin = machine.twin();
  twin.world.load(machine.world.save());
  const { objects } = twin.ram;
  expect([objects.ram() === twin.ram, objects.rng().inner.value === twin.world.rng]).toEqual([true, true]);
});

test('what a closure cannot hold is refused with a path through it', () => {
  expect(() => roundTrip({ later: getter({ when: new WeakRef({}) }) })).toThrow(
    'objects.later.<held>.when is a WeakRef',
  );
  const other = RAM.init(romOf());
  const startup = (ram) => ({ allowed: ram, ship: { crew: { other } } });
  expect(() => RAM.init(romOf({ startup }))).toThrow('objects.ship.crew.other belongs to another RAM');
});

test('the hash counts every function alike, and private members by value', () => {
  const functions = [() => getter(1), () => getter({}), () => share(() => {})];
  expect(new Set(functions.map((make) => hashOf(() => ({ f: make() })))).size).toBe(1);
  expect(hashOf(() => new Safe(1))).not.toBe(hashOf(() => new Safe(2)));
  expect(roundTrip(new Safe({ digits: 4 })).code).toEqual({ digits: 4 });
  expect(() => roundTrip(Object.create(Safe.prototype)).code).toThrow(TypeError);
});

test('a constant with private members, and an unhashed object, each count as an empty object of kind 17', () => {
  class Queue {
    waiting = [1];
  }
  setTraits(Queue.prototype, { unhashed: true });
  const constant = (data) => hashOf(() => ({ value: data }), { data });
  const expected = constant(new WeakMap());
  expect([constant(new Safe(1)), hashOf(() => ({ value: new Queue() }))]).toEqual([expected, expected]);
});

test('the comparison, the fingerprint and the JSON see what closures and private members hold', () => {
  const stateOf = (count, code) => ({ next: counter(new Variable(count)), safe: new Safe(code) });
  expect([...differences(stateOf(1, 'a'), stateOf(2, 'b'))]).toEqual([
    { path: 'next.<count>', first: '1', second: '2' },
    { path: 'safe.#code', first: '"a"', second: '"b"' },
  ]);
  const states = [stateOf(1, 'a'), stateOf(1, 'a'), stateOf(2, 'a'), stateOf(1, 'b')];
  expect(new Set(states.map((state) => finish(fingerprint(state)))).size).toBe(3);
  expect(describeValue(states[0].next)).toBe('a function that holds { count }');
  expect(stateAsJson(states[0])).toEqual({ next: { '<count>': 1 }, safe: { '#code': 'a' } });
});
