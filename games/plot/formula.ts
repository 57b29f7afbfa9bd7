import { math } from 'rcade';

// `math` gives the same bits on every machine, so a near miss is a miss in every replay.
export const FUNCTIONS = {
  sin: math.sin,
  cos: math.cos,
  tan: math.tan,
  exp: math.exp,
  log: math.log,
  ln: math.log,
  abs: Math.abs,
  sqrt: Math.sqrt,
  floor: Math.floor,
  ceil: Math.ceil,
  round: Math.round,
  sign: Math.sign,
};

const OPERATORS = {
  '+': (left: number, right: number): number => left + right,
  '-': (left: number, right: number): number => left - right,
  '*': (left: number, right: number): number => left * right,
  '/': (left: number, right: number): number => left / right,
  '^': math.pow,
};

export type FunctionName = keyof typeof FUNCTIONS;

/** A syntax tree. It holds the names of operators and functions, and `valueAt` looks them up. */
export type Formula =
  | { kind: 'number'; value: number }
  | { kind: 'x' }
  | { kind: 'negative'; of: Formula }
  | { kind: 'call'; name: FunctionName; of: Formula }
  | { kind: keyof typeof OPERATORS; left: Formula; right: Formula };

/** The formula's y at x. It is NaN or infinite where there is none, as for sqrt(-1) or 1/0. */
export function valueAt(formula: Formula, x: number): number {
  switch (formula.kind) {
    case 'number':
      return formula.value;
    case 'x':
      return x;
    case 'negative':
      return -valueAt(formula.of, x);
    case 'call':
      return FUNCTIONS[formula.name](valueAt(formula.of, x));
    default:
      return OPERATORS[formula.kind](valueAt(formula.left, x), valueAt(formula.right, x));
  }
}
