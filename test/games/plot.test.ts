import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import { COLOR } from '../../games/plot/art.js';
import { valueAt } from '../../games/plot/formula.js';
import { columnOf, PAPER, rowOf } from '../../games/plot/graph.js';
import plot from '../../games/plot/index.js';
import { parse, parseSoFar } from '../../games/plot/parse.js';
import { catches, newPuzzle, ROUNDS } from '../../games/plot/puzzles.js';
import { fuzz } from '../support/fuzz.js';

/** All of the text on one tick, as `rcade listen` gives it. */
function send(ram, value) {
  ram.input({ event: 'text', value });
  ram.tick();
}

/** One character a tick, as a keyboard gives it. */
function type(ram, text) {
  for (const character of text) send(ram, character);
}

function tap(ram, value) {
  ram.input({ event: 'tap', value });
  ram.tick();
}

function started(settings = {}) {
  const ram = RAM.init(plot, { settings });
  type(ram, '\n');
  return ram;
}

function shoot(ram, formula) {
  type(ram, `${formula}\n`);
  while (ram.objects.shot) ram.tick();
}

/** The screen of free mode, once the formula's comet has left it. */
function graphed(formula) {
  const ram = RAM.init(plot);
  type(ram, `${formula}\n`);
  ram.seek(ram.ticks + 70);
  return render.ram(ram);
}

const colorAt = (screen, x, y) => render.pixelAt(screen, columnOf(x, 8), rowOf(y, 8));

test.each([
  ['1+2*x', 7],
  ['(1+2)*x', 9],
  ['10-x-2', 5],
  ['12/x/2', 2],
  ['2^x^2', 512],
  ['-x^2', -9],
  ['(-x)^2', 9],
  ['2^-x', 0.125],
  ['2*-x', -6],
  ['1--x', 4],
  ['+x', 3],
  ['2x^2', 18],
  ['1/2x', 1.5],
  ['(x+1)(x-1)', 8],
  ['.5x+1.25', 2.75],
  ['2pix', 6 * Math.PI],
  ['xexp(1)-ex', 0],
  [' Y = 2 X ', 6],
  ['sin(x)^2+cos(x)^2', 1],
  ['tan(pi/4)', 1],
  ['log(e^x)+ln(e)', 4],
  ['sqrt(abs(-12x))', 6],
  ['floor(x/2)+10ceil(x/2)+100round(x/4)', 121],
  ['sign(-x)', -1],
])('%s at x = 3 is %d', (text, value) => {
  expect(valueAt(parse(text).formula, 3)).toBeCloseTo(value, 12);
});

test.each([
  ['y=', 'type a formula, like x/2'],
  ['x+', 'missing value after "+"'],
  ['x**2', 'missing value before "*"'],
  ['sin()', 'missing value before ")"'],
  ['(x', 'missing ")"'],
  ['x)', 'missing "("'],
  ['sinx', 'use brackets: sin(x)'],
  ['x2', 'put * before "2"'],
  ['1.2.3', 'put * before ".3"'],
  ['x=1', 'unknown sign "="'],
  ['sine(t)', 'unknown name "t"'],
  ['constructor', 'unknown name "constructor"'],
  ['__proto__', 'unknown name "__proto__"'],
  ['hasOwnProperty(x)', 'unknown name "hasownpro.."'],
  [`${'('.repeat(9)}x${')'.repeat(9)}`, 'too many brackets'],
  [`${'x+'.repeat(30)}x`, 'too long: 60 at most'],
])('%s is refused with: %s', (text, mistake) => {
  expect(parse(text)).toEqual({ formula: null, mistake });
});

test.each(['globalThis.plotRan=1', 'x;plotRan=1', 'constructor.constructor("plotRan=1")()'])(
  'typed code is not run: %s',
  (code) => {
    const ram = RAM.init(plot);
    type(ram, `${code}\n`);
    expect([globalThis.plotRan, ram.objects.curves]).toEqual([undefined, []]);
    expect(ram.objects.notice).toMatch(/^unknown /);
  },
);

const piece = fc.constantFrom(...'x x x 2 0 .5 999999 pi e + - * / ^ ( ) ) sin( tan( log( exp( sqrt( y='.split(' '));
const anyText = fc.oneof(
  fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join('')),
  fc.string({ unit: 'binary', maxLength: 70 }),
  fc.string({ maxLength: 70 }),
);

test('any text gives a formula that has a value, or a message that fits the screen', () => {
  let formulas = 0;
  const property = fc.property(anyText, fc.double(), (text, x) => {
    const { formula, mistake } = parse(text);
    if (!formula) return mistake.length > 0 && mistake.length <= 28;
    formulas += 1;
    return typeof valueAt(formula, x) === 'number';
  });
  fuzz(property, 5000);
  expect(formulas).toBeGreaterThan(100);
});

test('any lines can be entered and drawn, and the prompt stays bounded', () => {
  const property = fc.property(fc.boolean(), fc.array(anyText, { maxLength: 5 }), (playing, lines) => {
    const ram = playing ? started() : RAM.init(plot);
    for (const line of lines) {
      send(ram, line);
      ram.seek(ram.ticks + 40);
      render.ram(ram);
    }
    expect(ram.objects.prompt.line.length).toBeLessThanOrEqual(62);
  });
  fuzz(property, 60);
});

test('a half-typed line means as much of it as makes sense', () => {
  expect(['2sin(x+', 'x/2-ab', 'si'].map(parseSoFar)).toEqual([parse('2sin(x)').formula, parse('x/2').formula, null]);
});

test('typing on the title draws the curve before Enter, and Backspace changes it', () => {
  const ram = RAM.init(plot);
  type(ram, 'x/2');
  expect([ram.objects.mode, colorAt(render.ram(ram), 6, 3)]).toEqual(['free', COLOR.ink]);
  type(ram, '\b3');
  expect([3, 2].map((y) => colorAt(render.ram(ram), 6, y))).toEqual([COLOR.grid, COLOR.ink]);
});

test('a whole line on the first tick is entered, and a faulty one does not spoil the next', () => {
  const ram = RAM.init(plot);
  for (const line of ['y=x', 'x+', '2x']) send(ram, line);
  expect(ram.objects.curves.map(({ formula }) => valueAt(formula, 3))).toEqual([6, 3]);
});

test('several characters in the middle of a line are only typed', () => {
  const ram = RAM.init(plot);
  for (const text of ['x', '+1']) send(ram, text);
  expect(ram.objects).toMatchObject({ prompt: { line: 'x+1' }, curves: [] });
});

test('a line that is too long is refused, not cut short', () => {
  const ram = RAM.init(plot);
  send(ram, 'x'.repeat(5000));
  expect(ram.objects).toMatchObject({ notice: 'too long: 60 at most', curves: [] });
});

test('a mistake costs no try, and stays to be mended', () => {
  const ram = started();
  type(ram, 'sin(x\n');
  expect(ram.objects).toMatchObject({ triesLeft: 3, notice: 'missing ")"', prompt: { line: 'sin(x' } });
});

test('up and down walk through the history', () => {
  const ram = RAM.init(plot);
  type(ram, 'x\n2x\n');
  const lines = ['older', 'older', 'older', 'newer', 'newer'].map((action) => {
    tap(ram, action);
    return ram.objects.prompt.line;
  });
  expect(lines).toEqual(['2x', 'x', 'x', '2x', '']);
});

test('only free mode zooms, and words move between the modes', () => {
  const ram = started();
  tap(ram, 'zoomIn');
  expect(ram.objects.zoom).toBe(8);
  type(ram, 'free\nx\nclear\n');
  tap(ram, 'zoomIn');
  tap(ram, 'zoomIn');
  expect(ram.objects).toMatchObject({ mode: 'free', zoom: 16, curves: [] });
  send(ram, 'play');
  expect(ram.objects).toMatchObject({ mode: 'playing', zoom: 8 });
});

test('a steep curve is joined up, and a broken one is not', () => {
  const crossesAxis = (screen) => [0, 1 / 8].some((x) => colorAt(screen, x, 0) === COLOR.cyan);
  const formulas = ['40(x-.06)', '1/(x-.06)', '2sign(x-.06)'];
  expect(formulas.map((formula) => crossesAxis(graphed(formula)))).toEqual([true, false, false]);
});

test('every puzzle is on the paper, has a chime for each star, and is not solved by its hint or a scribble', () => {
  for (const [round, { hint, answers }] of ROUNDS.entries()) {
    for (const entry of Object.entries(answers)) {
      const { answer, stars } = newPuzzle(round, { pick: () => entry });
      const solves = (text) => stars.every((star) => catches(parse(text).formula, star));
      expect([answer, hint, '9sin(99x)'].map(solves), answer).toEqual([true, false, false]);
      expect(plot.sounds).toHaveProperty(`star${stars.length - 1}`);
      for (const { y } of stars) {
        expect(rowOf(y, 8) - 2, answer).toBeGreaterThanOrEqual(PAPER.y);
        expect(rowOf(y, 8) + 2, answer).toBeLessThan(PAPER.y + PAPER.height);
      }
    }
  }
});

test('a line that is entered while the comet flies goes to the next round', () => {
  const ram = started();
  send(ram, `y=${ram.objects.puzzle.answer}`);
  send(ram, 'y=9');
  expect(ram.objects).toMatchObject({ round: 1, triesLeft: 3, shot: { formula: { value: 9 } } });
});

test('three misses lose, and Enter starts again after a moment', () => {
  const ram = started();
  shoot(ram, ram.objects.puzzle.answer);
  shoot(ram, '9');
  expect(ram.objects).toMatchObject({ round: 1, triesLeft: 2, notice: 'caught 0 of 4' });
  shoot(ram, 'sqrt(-1)');
  shoot(ram, '1/0');
  type(ram, 'x\n');
  expect(ram.objects.mode).toBe('lost');
  ram.seek(ram.ticks + 60);
  type(ram, '\n');
  expect(ram.objects).toMatchObject({ mode: 'playing', round: 0, triesLeft: 3, curves: [] });
});

test.each([
  [2, 2, 'lost'],
  [2, 3, 'playing'],
  [0, 1, 'playing'],
])('with %i seconds a try and %i tries, five idle seconds leave the game %s', (seconds, tries, mode) => {
  const ram = started({ seconds, tries });
  ram.seek(300);
  expect(ram.objects.mode).toBe(mode);
});

test('settings out of range are refused', () => {
  expect(() => started({ tries: 0 })).toThrow(/tries must be a whole number from 1 to 9/);
  expect(() => started({ seconds: -1 })).toThrow(/seconds must be a whole number/);
});

test('the demo wins without a miss, and Enter then starts again', () => {
  const rows = readFileSync(new URL('../../games/plot/demo.csv', import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((row) => row.split(','));
  const ram = RAM.init(plot, { seed: rows.find((row) => row[2] === 'seed')[3] });
  for (const [tick, , event, escaped] of rows.filter((row) => row[1] === '1')) {
    const value = escaped.replace('esc:', '').replace('%{a}', '\n').replace('%{8}', '\b');
    ram.seek(Number(tick));
    ram.input({ event, value });
  }
  ram.seek(Number(rows.find((row) => row[2] === 'end')[0]));
  expect(ram.objects).toMatchObject({ mode: 'won', triesLeft: 3 });
  type(ram, '\n');
  expect(ram.objects).toMatchObject({ mode: 'playing', round: 0 });
});
