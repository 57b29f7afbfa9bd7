// Writes TrueType fonts, with only the tables that a reader needs.

const word = (value) => [(value >> 8) & 255, value & 255];
const dword = (value) => [...word(value >> 16), ...word(value)];
const words = (...values) => values.flat().flatMap(word);
const zeros = (count) => new Array(count).fill(0);

/** A square contour for each `#`. The last row is below the baseline. */
export function squaresOf(rows, side, { shift = 0, fat = 0 } = {}) {
  // biome-ignore format: corners
  const square = (x, y) => [[0, 0], [0, 1], [1, 1], [1, 0]].map((corner) =>
    corner.map((it, axis) => Math.round(([x, y][axis] + shift + (it ? 1 + fat : -fat)) * side)));
  return rows.flatMap((row, down) =>
    [...row].flatMap((it, x) => (it === '#' ? [square(x, rows.length - 2 - down)] : [])),
  );
}

/** A point is `[x, y]`, or `[x, y, 'control']` if it is off the curve. */
function glyphOf(contours) {
  if (contours.length === 0) return [];
  const points = contours.flat();
  const ends = contours.map((_, at) => contours.slice(0, at + 1).flat().length - 1);
  const steps = (axis) => points.map((point, at) => point[axis] - (points[at - 1]?.[axis] ?? 0));
  const flags = points.map(([, , isControl]) => (isControl ? 0 : 1));
  return [...words(contours.length, zeros(4), ends, 0), ...flags, ...words(steps(0), steps(1))];
}

/** `glyphs` has `{ advance, contours }` for each character, in Unicode's order. `kerning` is like `{ AV: -100 }`. */
export function trueTypeOf(glyphs, { unitsPerEm, ascent, descent, kerning = {} }) {
  const characters = Object.keys(glyphs);
  const all = [{ advance: 0, contours: [] }, ...Object.values(glyphs)];
  const outlines = all.map(({ contours }) => glyphOf(contours));
  const groups = characters.flatMap((it, at) => [it.codePointAt(0), it.codePointAt(0), at + 1].flatMap(dword));
  const pairs = Object.entries(kerning).map(([pair, amount]) => [
    ...[...pair].map((it) => characters.indexOf(it) + 1),
    amount,
  ]);
  const tables = {
    cmap: [
      ...words(0, 1, 3, 10),
      ...dword(12),
      ...words(12, 0),
      ...[16 + groups.length, 0, characters.length].flatMap(dword),
      ...groups,
    ],
    glyf: outlines.flat(),
    head: words(1, zeros(5), 0x5f0f, 0x3cf5, 0, unitsPerEm, zeros(15), 1, 0),
    hhea: words(1, 0, ascent, -descent, zeros(13), all.length),
    hmtx: all.flatMap(({ advance }) => words(advance, 0)),
    ...(pairs.length > 0 && { kern: words(0, 1, 0, 14 + 6 * pairs.length, 1, pairs.length, zeros(3), ...pairs) }),
    loca: [...all, 'end'].flatMap((_, at) => dword(outlines.slice(0, at).flat().length)),
    maxp: words(1, 0, all.length, zeros(13)),
  };
  const bodies = Object.values(tables);
  const directory = Object.keys(tables).flatMap((tag, at) => {
    const offset = 12 + 16 * bodies.length + bodies.slice(0, at).flat().length;
    return [...Buffer.from(tag), ...[0, offset, bodies[at].length].flatMap(dword)];
  });
  return Buffer.from([...words(1, 0, bodies.length, zeros(3)), ...directory, ...bodies.flat()]);
}
