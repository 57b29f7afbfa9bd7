// A cartridge whose state holds every kind of value that a checkpoint can store. Each tick uses all of them.
import { ease, math, ROM, Tasks, tween, until, wait } from 'rcade';

const KINDS = { bat: { hp: 2 }, rat: { hp: 1 } };
const LEVELS = [{ name: 'cave' }, { name: 'lake' }];
const TAG = Symbol('tag');
const soil = new Float32Array(4);
const visits = new Map([['cave', 0]]);
const notes = new WeakMap();
let score = 0;

const ids = (function* () {
  for (let id = 0; ; id++) yield id;
})();

class Foe {
  static made = 0;
  #hp = 9;
  x = Foe.made++;
  hit = this.#hit.bind(this);

  #hit() {
    return this.#hp--;
  }
}

class Pouch extends Map {}

class Scale {
  constructor(public weight = 0) {}
}

function* patrol(foe, log) {
  for (const size of new Set([2, 3, 4, 5]))
    for (const key in { a: 0, b: 0 })
      for (const step of [1, 2])
        try {
          yield* tween(foe, { x: size * step }, 2, ease.outBack);
          break;
        } finally {
          log.push(key + (yield* wait(2)));
        }
}

function* watch(log) {
  yield* until(() => score > 30);
  log.push('seen');
}

export default ROM.init({
  name: 'every-kind',
  screen: { width: 8, height: 8 },
  settings: { step: 1 },
  saveData: { best: 0 },
  serializers: [{ type: Scale, save: ({ weight }) => [weight], restore: ([weight]) => new Scale(weight) }],
  startup(ram) {
    const [log, foe, tasks, base, buffer] = [[], new Foe(), new Tasks(), { armour: 1 }, new ArrayBuffer(8)];
    let count = 0;
    tasks.start(patrol(foe, log));
    tasks.start(watch(log));
    tasks.every(7, () => log.push(count++));
    setInterval(() => log.push(Math.random()), 150);
    return {
      log,
      foe,
      tasks,
      base,
      heir: Object.create(base),
      proxy: new Proxy(base, { get: (target, key) => 2 * target[key] }),
      odd: Object.assign([-0, Number.NaN, 1 / 0, 2n ** 70n, '\ud800', undefined, null], { 9: true }),
      views: [new Uint8Array(buffer), new DataView(buffer, 4)],
      pouch: new Pouch([[foe, new Set([KINDS.bat, LEVELS[1]])]]),
      dated: Object.freeze([new Date(5), /a/g]),
      keyed: { [TAG]: 1, [Symbol.for('shared')]: 2, own: Symbol('own') },
      scale: new Scale(),
      engine: { ram, held: ram.held, rng: ram.rng, tools: [Math.sin, Math.max, math.cos] },
      get count() {
        return count;
      },
    };
  },
  custom({ objects: it, saveData, settings }) {
    const { ram, held, rng, tools } = it.engine;
    it.tasks.step();
    score += settings.step;
    saveData.best = it.base.armour++;
    soil[score % 4] += 0.1;
    visits.set(LEVELS[score % 2].name, score);
    notes.set(it.foe, (notes.get(it.foe) ?? 0) + 1);
    it.views[0][4]++;
    const [kind, level] = it.pouch.get(it.foe);
    const numbers = [it.foe.hit(), it.heir.armour, it.proxy.armour, it.views[1].getInt8(0), it.keyed[TAG]++, it.count];
    const others = [kind.hp++, level === LEVELS[1], it.dated[1].test('aaa'), it.scale.weight++, notes.get(it.foe)];
    const outer = [ids.next().value, ...soil, ...visits, Foe.made, saveData.best, ram.ticks, held.up, rng.next()];
    it.seen = String([numbers, others, outer, tools.map((tool) => tool(score))]);
  },
});
