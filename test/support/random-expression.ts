import seedrandom from 'seedrandom';

/** Writes a generator whose expressions are deep and full of `yield`s. It defines `start(log)`, as `randomProgram` does. */
export function randomExpressions(seed) {
  const random = seedrandom(String(seed));
  const pick = (items) => items[Math.floor(random() * items.length)];

  /** In a form, each `_` is another expression. */
  // biome-ignore format: grouped by kind
  const FORMS = [
    '(yield _)', '(yield _)', '(yield _)', '(yield)', '(yield* [_, _], 1)', '(yield* inner(_))',
    '(_ + _)', '(_ - _)', '(_ ** 2 % 7)', '(-_)', '(typeof _).length', '(_, _)', '+(_ < _)', '+(_ in list)',
    '(_ && _)', '(_ || _)', '(_ ?? _)', '(_ % 2 ? _ : _)',
    '(n = _)', '(n += _)', '(n ||= 2)', '(n &&= 3)', '(shared -= _)', '(box.n += _)', '(box.n **= 1)',
    '(list[_ & 3] = _)', '(list[_ & 3] += _)', 'list[_ & 3]++', '(pass(box, _).n -= _)',
    'note(_, _)', 'note(...[_, _], _)', 'Math.max(_, _, _)', 'box.add(_, _)', 'pass(box, _).add(_, _, _)',
    'box[pass("add", _)](_, _)', 'pass(note, _)(_, _)', 'list.concat(_, _).at(-2)', 'new Box(_, _).n',
    'new Date(_).setUTCHours(_ & 3, _ & 3)', 'new Date(_).setHours(_ & 3, _ & 3)',
    '[_, , ...[_], _][3]', '({ a: _, [_]: _, ...{ b: _ } }).a', '({ n, m: _ }).n', '([n, shared] = [_, _])[0]',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: this is the source of a program
    '`${_}:${_}`.length', '(() => n)()', '((x) => x + n + shared)(_)',
  ];
  const value = (depth) =>
    depth === 0 || random() < 0.1
      ? pick(['n', 'shared', 'box.n', '2', '(yield 3)'])
      : pick(FORMS).replaceAll('_', () => `(${value(depth - 1)})`);

  return `
    class Box {
      constructor(n, more = 0) { this.n = n + more; }
      add(x, y, z = 0) { return (this.n = (this.n + x + 2 * y + 3 * z) % 97 || 0); }
    }
    const pass = (value) => value;
    function* inner(x) { return x + (yield x); }
    function start(log) {
      const note = (x, y, z) => log.push([x, y, z]) % 7;
      function* script() {
        let [n, shared, box, list] = [1, 2, new Box(3), [4, 5, 6, 7]];
        for (;;) { log.push(${value(3)}, ${value(2)}, n, shared, box.n, [...list]); yield; }
      }
      const it = script();
      return (tick) => log.push(it.next(tick).value);
    }`;
}
