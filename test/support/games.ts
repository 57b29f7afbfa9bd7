import { RAM, ROM } from 'rcade';

const screen = { width: 8, height: 4 };

export function romOf(fields = {}) {
  return ROM.init({ name: 'test', screen, startup: () => ({}), custom() {}, ...fields });
}

/** A RAM whose objects are whatever `make` returns. */
export function ramHolding(make, fields = {}) {
  return RAM.init(romOf({ startup: make, ...fields }));
}

/** The oracle: these rows played once from tick 0, with no savestate. */
export function straight(rom, rows, ticks, options = {}) {
  const ram = RAM.init(rom, { ...options, history: false });
  for (const row of rows) ram.input(row);
  while (ram.ticks < ticks && !ram.ended) ram.tick();
  return ram;
}

/** A game in which every input changes all that follows. `calls.custom` counts the ticks that are computed. */
export function walker(fields = {}) {
  const calls = { custom: 0 };
  const rom = romOf({
    name: 'walker',
    startup: (ram) => ({ x: ram.rng.int(0, 99), trail: 0 }),
    custom(ram) {
      calls.custom++;
      ram.objects.x += Number(ram.held.right) - Number(ram.held.left);
      ram.objects.trail = (ram.objects.trail * 31 + ram.objects.x + ram.rng.int(0, 9)) % 1_000_003;
    },
    ...fields,
  });
  return { rom, calls };
}

/** The same kind of game as a file. `extra` goes at the start of `custom`, which is line 9. */
export function walkerSource({ extra = '', fields = '', top = '' } = {}) {
  return `import { ROM, render } from 'rcade'; ${top}

export default ROM.init({
  name: 'walker',
  screen: { width: 16, height: 6 },
  sprites: { dot: render.makeSprite('#') },
  startup: (ram) => ({ dot: { sprite: 'dot', x: 3, y: 2 }, trail: ram.rng.int(0, 99) }),
  custom(ram) {
    ${extra}
    ram.objects.dot.x += Number(ram.held.right) - Number(ram.held.left);
    ram.objects.trail = (ram.objects.trail * 31 + ram.objects.dot.x + ram.rng.int(0, 9)) % 1000003;
  },
  ${fields}
});
`;
}

export const HEADER = 'tick,player,event,value\n';

export const bitmapOf = (rows) => ({
  width: rows[0].length,
  height: rows.length,
  pixels: Uint8Array.from(rows.join(''), Number),
});

export const rowsOf = ({ width, height, pixels }) =>
  Array.from({ length: height }, (_, y) => pixels.subarray(y * width, (y + 1) * width).join(''));

/** A game that echoes what was typed, and where the pointer was at the last click. */
export const POINTING = `import { ROM } from 'rcade';
export default ROM.init({
  name: 'pointing',
  screen: { width: 40, height: 20 },
  keybinds: { 'mouse-left': 'click', 'mouse-right': 'menu' },
  startup: () => ({ text: '', clicks: [] }),
  custom(ram) {
    const { objects, actions, pointer } = ram;
    objects.text += ram.typed;
    for (const action of ['click', 'menu']) if (actions[action]) objects.clicks.push([action, pointer.x, pointer.y].join(' '));
    ram.echo = JSON.stringify(objects.text) + ' ' + objects.clicks;
  },
});
`;
