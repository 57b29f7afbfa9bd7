import seedrandom from 'seedrandom';

const NAMES = ['a', 'b', 'c', 'd', 'e'];

/**
 * Writes a program of closures, classes and generators that share, shadow and change their variables, some of which are
 * made while it loads. It defines
 * `start(log)`, which returns a function to call once a tick. Whatever it computes goes into `log`.
 */
export function randomProgram(seed) {
  const random = seedrandom(String(seed));
  const below = (count) => Math.floor(random() * count);
  const pick = (items) => items[below(items.length)];
  const oneOf = (...makers) => pick(makers.filter(Boolean))();
  let labels = 0;

  /** `names` may be read and `mutable` assigned. `own` are declared in this very block. */
  const inner = (at, more = {}) => ({
    ...at,
    names: [...at.names],
    mutable: [...at.mutable],
    own: [],
    depth: at.depth - 1,
    ...more,
  });
  const inFunction = (at, more) => inner(at, { yields: false, loops: [], ...more });
  function declare(at, isMutable) {
    const name = pick(NAMES.filter((it) => !at.own.includes(it))) ?? `v${labels++}`;
    at.own.push(name);
    at.names.push(name);
    at.mutable = at.mutable.filter((it) => it !== name).concat(isMutable ? name : []);
    return name;
  }

  function value(at, depth = 2) {
    const next = () => value(at, depth - 1);
    if (depth <= 0) return random() < 0.7 ? pick(at.names) : String(below(9));
    return oneOf(
      () => value(at, 0),
      () => `((${next()} ${pick(['+', '-', '*'])} ${next()}) % 97)`,
      () => `(${next()} ${pick(['&&', '||', '??', ','])} ${next()})`,
      () => `(${next()} % 2 ? ${next()} : ${next()})`,
      () => `note(log, ${next()}, ${next()})`,
      () => `(${pick(at.mutable)} ${pick(['=', '+=', '-='])} ${next()})`,
      () => `${pick(at.mutable)}++`,
      () => `call(world, ${next()})`,
      () => `world.counter.add(${next()}, ${next()})`,
      () => `(world.cells[${next()} & 3] += ${next()})`,
      () => `[${next()}, ...[${next()}], ${next()}][${below(3)}]`,
      () => `({ ${pick(at.names)}, ...{ x: ${next()} }, y: ${next()} }).${pick(['x', 'y'])}`,
      () => `\`\${${next()}}:\${${next()}}\`.length`,
      at.yields && (() => `(yield ${next()})`),
      at.yields && (() => `(yield ${next()})`),
      at.yields && (() => `(yield ${next()})`),
      at.yields &&
        at.depth > 0 &&
        (() =>
          `((yield* ${oneOf(
            () => `(${generator(at)})(${next()})`,
            () => `[${next()}, 1]`,
          )}) ?? 0)`),
    );
  }

  function functionParts(at, more) {
    const body = inFunction(at, more);
    const parameter = declare(body, true);
    return `(${parameter}) { spend(world); ${statements(body)} return ${value(body)}; }`;
  }
  const generator = (at) => `function* ${functionParts(at, { yields: true })}`;

  function closure(at) {
    return oneOf(
      () => `() => ${value(inFunction(at))}`,
      () => `function ${functionParts(at)}`,
      () => `({ method${functionParts(at)} }).method`,
      () => `((x, y) => x + y + ${value(inFunction(at))}).bind(null, ${value(at, 0)})`,
      () => `new Counter(${value(at, 0)}).${pick(['bump', 'bound()'])}`,
    );
  }

  function loop(at) {
    const label = `label${labels++}`;
    const head = inner(at, { loops: [...at.loops, label] });
    const source = () => (at.yields && random() < 0.5 ? '(yield 1)' : value(at, 1));
    const body = () => `{ spend(world); ${statements(inner(head, { depth: head.depth }))} }`;
    return `${label}: ${oneOf(
      () => {
        const name = declare(head, random() < 0.3);
        return `for (let ${name} = 0; ${name} < 3; ${name}++${random() < 0.3 ? `, ${value(head, 1)}` : ''}) ${body()}`;
      },
      () =>
        `for (let ${declare(head, true)} of ${pick(['[1, 2]', 'world.set', 'world.map.keys()', 'world.cells', 'new Uint8Array(2)'])}) ${body()}`,
      () => `for (const [, ${declare(head, false)}] of ${pick(['world.map', 'world.cells.entries()'])}) ${body()}`,
      () => `for (let ${declare(head, true)} in { 1: 0, 2: 0 }) ${body()}`,
      at.depth > 1 && (() => `for (const item of (${generator(at)})(1)) { log.push(item); ${body()} }`),
      () => `while (${source()} % 2) ${body()}`,
      () => `do ${body()} while (${source()} % 2);`,
    )}`;
  }

  function statement(at) {
    const block = () => `{ ${statements(inner(at))} }`;
    const nests = at.depth > 0;
    return oneOf(
      () => `log.push(${value(at)});`,
      () => `log.push(${value(at, 3)});`,
      () => `world.${pick(['set.add(', 'set.delete(', 'map.delete(', 'map.set(1 + '])}${value(at, 1)} & 3, 7);`,
      () =>
        `if (${value(at, 1)} % 4 === 0) ${pick(['throw 5', 'return 6', ...at.loops.flatMap((it) => [`break ${it}`, `continue ${it}`, 'break'])])};`,
      at.yields && (() => `log.push(yield ${value(at, 1)});`),
      nests && (() => `keep(world.closures, ${closure(at)});`),
      nests && (() => `keep(world.closures, ${closure(at)});`),
      nests && (() => `keep(world.generators, (${generator(at)})(${value(at, 1)}));`),
      nests && (() => `if (${value(at)} % 2) ${block()} else ${block()}`),
      nests && (() => loop(at)),
      nests && (() => loop(at)),
      nests &&
        (() =>
          `switch (${value(at)} & 3) { case 0: ${block()} default: ${block()} break; case ${value(inFunction(at), 1)}: ${block()} }`),
      nests && (() => `try ${block()} finally ${block()}`),
      nests &&
        (() => {
          const caught = inner(at);
          const name = declare(caught, true);
          return `try ${block()} catch (${name}) { ${name} = code(${name}); ${statements(caught)} } ${pick(['', `finally ${block()}`])}`;
        }),
      nests &&
        (() => {
          const name = `hoisted${labels++}`;
          return `keep(world.closures, ${name}); function ${name}${functionParts(at)}`;
        }),
    );
  }

  /** Names are chosen first, so that a shadowed constant is never assigned, and a variable is sometimes used too early. */
  function statements(at) {
    const before = { ...at, names: [...at.names] };
    const declared = Array.from({ length: below(3) }, () => pick(['let', 'const'])).map((kind) => [
      kind,
      declare(at, kind === 'let'),
    ]);
    const names = declared.map(([, name]) => name);
    const outside = (list) => list.filter((name) => !names.includes(name));
    const early = random() < 0.04 ? at : { ...at, names: outside(before.names), mutable: outside(at.mutable) };
    const declarations = declared.map(([kind, name]) =>
      oneOf(
        () => `${kind} ${name} = ${value(early)};`,
        () => `${kind} { ${name} = 3 } = { ${name}: ${value(early)} };`,
      ),
    );
    const first = random() < 0.3 ? [statement(early)] : [];
    return [...first, ...declarations, ...Array.from({ length: 1 + below(3) }, () => statement(at))].join('\n');
  }

  const top = { names: ['shared'], mutable: ['shared'], own: [], depth: 3, yields: false, loops: [] };
  const parts = [
    'var shared = 1;',
    'const world = { fuel: 0, closures: [], generators: [], cells: [0, 0, 0, 0], set: new Set([1, 2]), map: new Map([[1, 2], [3, 4]]), counter: new Counter(0) };',
    `const scripts = [${generator(top)}, ${generator(top)}]; keep(world.closures, ${closure(top)}); keep(world.generators, scripts[1](2));`,
  ];
  const atLoad = below(parts.length + 1);
  return `
    class Counter {
      static #bumps = 0;
      #count;
      bump = () => ++this.#count + (Counter.#bumps++ % 3);
      constructor(count) { this.#count = count; }
      add(x, y) { return (this.#count = (this.#count + x + y) % 97); }
      bound() { return this.add.bind(this, 1); }
    }
    const note = (log, x, y) => log.push(x, y) % 7;
    const code = (error) => (typeof error === 'number' ? error : error.name.length);
    const keep = (list, item) => list.push(item) > 6 && list.shift();
    function spend(world) { if (world.fuel-- <= 0) throw 9; }
    function call(world, x) { spend(world); return world.closures[x & 3]?.(x) ?? 0; }
    let log;
    ${parts.slice(0, atLoad).join('\n')}
    function start(given) {
      log = given;
      ${parts.slice(atLoad).join('\n')}
      return (tick) => {
        if (tick % 4 === 0) keep(world.generators, scripts[(tick / 4) % 2](tick));
        for (const [index, it] of [...world.generators].entries()) {
          world.fuel = 20;
          const method = (tick * 7 + index) % 37 === 0 ? 'throw' : (tick * 5 + index) % 31 === 0 ? 'return' : 'next';
          try { log.push(it[method](tick), call(world, tick + index)); } catch (error) { log.push(code(error)); }
        }
      };
    }`;
}
