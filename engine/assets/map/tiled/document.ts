import * as v from 'valibot';
import { quote, UserError } from '../../../../common/errors.js';
import { isObject } from '../../../../common/objects.js';
import { lineAt } from '../../../../common/text.js';
import type { TiledProperties } from '../../../render/maps/tiled-map.js';
import type { ImportJob } from '../../common/import-job.js';
import { describeIssue, parseJson } from '../json.js';
import { EDITOR_FIELDS, type MapData } from './schema.js';
import { type Converted, convertXml } from './xml.js';

const MAX_DEPTH = 200;

/** Reads one of Tiled's files, in XML or in JSON whatever its name is, and checks it against a schema. */
export function readDocument<Schema extends v.GenericSchema>(
  path: string,
  job: ImportJob,
  kind: 'map' | 'tileset' | 'template',
  schema: Schema,
): v.InferOutput<Schema> {
  const text = job.readText(path);
  const { root, positions } = parse(path, text, kind);
  const { output, issues } = v.safeParse(schema, root, { abortEarly: true });
  if (issues) {
    const [{ path: steps = [] }] = issues;
    const position = steps.flatMap((step) => positions.get(step.input as object) ?? []).at(-1);
    const place = position === undefined ? path : `${path}:${lineAt(text, position)}`;
    throw new UserError(`${place}: this is not a valid Tiled ${kind}: ${describeIssue(issues[0])}`);
  }
  for (const name of unreadFields(root, output)) job.warn(path, `${quote(name)} is unknown, so it was left out.`);
  return output;
}

export function propertiesOf({ properties }: Pick<MapData, 'properties'>): TiledProperties {
  return Object.fromEntries(properties.map(({ name, value }) => [name, value])) as TiledProperties;
}

/** Takes `#rrggbb` or `#aarrggbb`, with or without the `#`. `alpha` is from 0 to 1. */
export function parseColor(text: string): { rgb: number; alpha: number } {
  const digits = text.replace('#', '').padStart(8, 'f');
  return { rgb: Number.parseInt(digits.slice(2), 16), alpha: Number.parseInt(digits.slice(0, 2), 16) / 255 };
}

/** The colour that stands for transparency in an image, if it has one. */
export function keyOf({ transparentcolor }: { readonly transparentcolor?: string }): number | undefined {
  return transparentcolor === undefined ? undefined : parseColor(transparentcolor).rgb;
}

function parse(path: string, text: string, kind: string): Converted {
  try {
    const document = text.trimStart().startsWith('<')
      ? convertXml(path, text, kind)
      : { root: parseJson(path, text), positions: new WeakMap() };
    if (!isDeeperThan(MAX_DEPTH, document.root)) return document;
  } catch (error) {
    // The XML parser recurses, so it may overflow the stack before the depth can be measured.
    if (!(error instanceof RangeError)) throw error;
  }
  throw new UserError(
    `${path}: it is nested too deeply. The limit is ${MAX_DEPTH} levels, of which a group takes two.`,
  );
}

function isDeeperThan(depth: number, value: unknown): boolean {
  if (!isObject(value)) return false;
  return depth === 0 || (Array.isArray(value) ? value : Object.values(value)).some((it) => isDeeperThan(depth - 1, it));
}

/** The names of the fields that a file has, and that the schema left out of what it read. */
function* unreadFields(input: unknown, output: unknown): Generator<string> {
  if (input === output || !isObject(input) || !isObject(output) || Array.isArray(input) !== Array.isArray(output))
    return;
  for (const [key, value] of Object.entries(input)) {
    if (Object.hasOwn(output, key)) yield* unreadFields(value, (output as Record<string, unknown>)[key]);
    else if (value !== undefined && !EDITOR_FIELDS.has(key)) yield key;
  }
}
