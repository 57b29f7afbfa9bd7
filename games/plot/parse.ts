import { type Formula, FUNCTIONS, type FunctionName } from './formula.js';

export const MAX_CHARACTERS = 60;
const MAX_NESTED_BRACKETS = 8;
/** A longer name is cut short in a message, which has to fit on one line. */
const LONGEST_QUOTE = 11;

const VALUES = new Map<string, Formula>([
  ['x', { kind: 'x' }],
  ['pi', { kind: 'number', value: Math.PI }],
  ['e', { kind: 'number', value: Math.E }],
]);

/** The functions come first, so that `exp` is not read as `e`, `x` and a stray `p`. */
const KNOWN_NAME = new RegExp([...Object.keys(FUNCTIONS), ...VALUES.keys()].join('|'), 'g');
const NUMBER_WORD_OR_SIGN = /\d+\.?\d*|\.\d+|[a-z_]+|\S/gu;
const NUMBER = /^\.?\d/;
const WORD = /^[a-z_]/;

export type Parsed = { formula: Formula; mistake: null } | { formula: null; mistake: string };

/** The player's mistake, as opposed to a bug in the parser. */
class Mistake extends Error {}

/** Text only ever becomes a tree of known names. It is never run as code. */
export function parse(text: string): Parsed {
  try {
    if (text.length > MAX_CHARACTERS) throw new Mistake(`too long: ${MAX_CHARACTERS} at most`);
    const tokens = tokenize(text.toLowerCase().replace(/^\s*y\s*=/, ''));
    return { formula: new Parser(tokens).whole(), mistake: null };
  } catch (error) {
    if (error instanceof Mistake) return { formula: null, mistake: error.message };
    throw error;
  }
}

/** As much of a half-typed line as makes sense: `2sin(x+` is read as `2sin(x)`. */
export function parseSoFar(text: string): Formula | null {
  for (let length = text.length; length > 0; length--) {
    const start = text.slice(0, length);
    const unclosed = Math.max(0, start.split('(').length - start.split(')').length);
    const { formula } = parse(start + ')'.repeat(unclosed));
    if (formula) return formula;
  }
  return null;
}

/** `2xsin(x)` gives 2, x, sin, (, x and ). */
function tokenize(text: string): string[] {
  return (text.match(NUMBER_WORD_OR_SIGN) ?? []).flatMap((token) => {
    if (NUMBER.test(token) || '+-*/^()'.includes(token)) return [token];
    if (!WORD.test(token)) throw new Mistake(`unknown sign ${quote(token)}`);
    const names = token.match(KNOWN_NAME) ?? [];
    if (names.join('') !== token) throw new Mistake(`unknown name ${quote(token)}`);
    return names;
  });
}

function quote(token: string): string {
  return `"${token.length > LONGEST_QUOTE ? `${token.slice(0, LONGEST_QUOTE - 2)}..` : token}"`;
}

/** Recursive descent: one method for each level of precedence, from the loosest to the tightest. */
class Parser {
  private position = 0;
  private depth = 0;
  private readonly tokens: readonly string[];

  constructor(tokens: readonly string[]) {
    this.tokens = tokens;
  }

  whole(): Formula {
    if (this.tokens.length === 0) throw new Mistake('type a formula, like x/2');
    const formula = this.sum();
    if (this.take(')')) throw new Mistake('missing "("');
    return formula;
  }

  private sum(): Formula {
    let left = this.product();
    for (let kind = this.take('+', '-'); kind; kind = this.take('+', '-')) {
      left = { kind, left, right: this.product() };
    }
    return left;
  }

  /** `2x` is just `2*x`, so `1/2x` is half of x. */
  private product(): Formula {
    let left = this.signed();
    while (!['+', '-', ')', ''].includes(this.next)) {
      // `x2` is more likely a slip for `x^2` than a product.
      if (NUMBER.test(this.next)) throw new Mistake(`put * before ${quote(this.next)}`);
      left = { kind: this.take('*', '/') ?? '*', left, right: this.signed() };
    }
    return left;
  }

  /** A sign is looser than a power, so `-x^2` is never above zero. */
  private signed(): Formula {
    if (this.take('-')) return { kind: 'negative', of: this.signed() };
    return this.take('+') ? this.signed() : this.power();
  }

  /** Powers group from the right: `2^3^2` is `2^9`. */
  private power(): Formula {
    const left = this.value();
    return this.take('^') ? { kind: '^', left, right: this.signed() } : left;
  }

  private value(): Formula {
    const token = this.next;
    if (token === '') throw new Mistake(`missing value after ${quote(this.tokens.at(-1)!)}`);
    this.position += 1;
    if (token === '(') return this.bracketed();
    if (NUMBER.test(token)) return { kind: 'number', value: Number(token) };
    if (isFunctionName(token)) {
      if (!this.take('(')) throw new Mistake(`use brackets: ${token}(x)`);
      return { kind: 'call', name: token, of: this.bracketed() };
    }
    const value = VALUES.get(token);
    if (!value) throw new Mistake(`missing value before ${quote(token)}`);
    return { ...value };
  }

  private bracketed(): Formula {
    this.depth += 1;
    if (this.depth > MAX_NESTED_BRACKETS) throw new Mistake('too many brackets');
    const formula = this.sum();
    if (!this.take(')')) throw new Mistake('missing ")"');
    this.depth -= 1;
    return formula;
  }

  /** Empty at the end of the line. */
  private get next(): string {
    return this.tokens[this.position] ?? '';
  }

  /** Steps over the next token and returns it, if it is one of these. */
  private take<Token extends string>(...wanted: Token[]): Token | undefined {
    const found = wanted.find((token) => token === this.next);
    if (found) this.position += 1;
    return found;
  }
}

/** Not `in`, which would also find what every object inherits, such as `constructor`. */
function isFunctionName(token: string): token is FunctionName {
  return Object.hasOwn(FUNCTIONS, token);
}
