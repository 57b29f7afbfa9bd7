/** A number with about twice the usual precision, held as two doubles whose sum is its value (a double-double). */
export type Wide = readonly [high: number, low: number];

/** a + b, with nothing lost to rounding. */
export function exactSum(a: number, b: number): Wide {
  return [a + b, sumError(a, b)];
}

/** What rounding takes from a + b (Knuth's two-sum). */
export function sumError(a: number, b: number): number {
  const high = a + b;
  const fromB = high - a;
  return a - (high - fromB) + (b - fromB);
}

/** a × b, with nothing lost to rounding. */
export function exactProduct(a: number, b: number): Wide {
  return [a * b, productError(a, b)];
}

/** What rounding takes from a × b (Dekker's method: halves of 26 bits multiply exactly). */
export function productError(a: number, b: number): number {
  const a1 = upperHalf(a);
  const b1 = upperHalf(b);
  const a2 = a - a1;
  const b2 = b - b1;
  return a1 * b1 - a * b + a1 * b2 + a2 * b1 + a2 * b2;
}

function upperHalf(x: number): number {
  const shifted = x * 134217729;
  return shifted - (shifted - x);
}

export function add(a: Wide, b: Wide): Wide {
  const sum = exactSum(a[0], b[0]);
  return exactSum(sum[0], sum[1] + a[1] + b[1]);
}

export function multiply(a: Wide, b: Wide): Wide {
  const [high, low] = exactProduct(a[0], b[0]);
  return exactSum(high, low + a[0] * b[1] + a[1] * b[0]);
}

export function divide(a: Wide, b: Wide): Wide {
  const guess = a[0] / b[0];
  const [high, low] = exactProduct(guess, b[0]);
  return exactSum(guess, (a[0] - high - low + a[1] - guess * b[1]) / b[0]);
}

/** The first `count` coefficients of a power series, as a function that sums it. */
export function series(count: number, coefficient: (n: number) => number): (x: number) => number {
  const coefficients = Array.from({ length: count }, (_, n) => coefficient(n));
  return (x) => {
    let sum = 0;
    for (let n = count - 1; n >= 0; n--) sum = sum * x + coefficients[n]!;
    return sum;
  };
}

export function factorial(n: number): number {
  return n <= 1 ? 1 : n * factorial(n - 1);
}

const bits = new DataView(new ArrayBuffer(8));

/** 2 to a power from -1022 to 1023. */
export function twoTo(power: number): number {
  bits.setUint32(0, (power + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** The power of two at or below a positive number, and -1023 for the subnormal ones. */
export function exponentOf(x: number): number {
  bits.setFloat64(0, x);
  return (bits.getUint32(0) >>> 20) - 1023;
}
