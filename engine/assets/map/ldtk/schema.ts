// The parts of LDtk's JSON that describe a game. The rest steers the editor, or holds rules that it has applied.
import * as v from 'valibot';
import { UserError } from '../../../../common/errors.js';
import type { ImportJob } from '../../common/import-job.js';
import { color, count, describeIssue, flag, integer, listOf, number, parseJson, record, side, text } from '../json.js';

const pair = v.tuple([number, number], 'two numbers');
const name = v.nullish(text, '');

export const rectSchema = record({ tilesetUid: integer, x: integer, y: integer, w: side, h: side });

/** Before LDtk 1.0, the rectangle was a list. */
const oldRect = v.pipe(
  record({ tilesetUid: integer, srcRect: v.tuple([integer, integer, side, side]) }),
  v.transform(({ tilesetUid, srcRect: [x, y, w, h] }) => ({ tilesetUid, x, y, w, h })),
);

const rect = v.nullish(v.union([rectSchema, oldRect], 'a rectangle of a tileset'));
const fields = listOf(record({ __identifier: text, __value: v.optional(v.unknown(), null) }));
const tiles = listOf(record({ px: pair, src: pair, f: v.optional(count, 0), a: v.optional(number, 1) }));

const entity = record({
  __identifier: text,
  __pivot: v.optional(pair, [0, 0]),
  __tags: listOf(text),
  __tile: rect,
  iid: name,
  defUid: v.optional(integer),
  px: pair,
  width: count,
  height: count,
  fieldInstances: fields,
});

const layer = record({
  __identifier: text,
  __type: v.picklist(['IntGrid', 'Entities', 'Tiles', 'AutoLayer'], 'IntGrid, Entities, Tiles or AutoLayer'),
  __cWid: count,
  __cHei: count,
  __gridSize: side,
  __opacity: v.optional(number, 1),
  __pxTotalOffsetX: v.optional(number, 0),
  __pxTotalOffsetY: v.optional(number, 0),
  __tilesetDefUid: v.nullish(integer),
  layerDefUid: v.optional(integer),
  visible: v.optional(flag, true),
  intGridCsv: listOf(count),
  autoLayerTiles: tiles,
  gridTiles: tiles,
  entityInstances: listOf(entity),
});

export const levelSchema = record({
  identifier: text,
  iid: name,
  uid: v.optional(integer),
  pxWid: side,
  pxHei: side,
  worldX: v.optional(number, 0),
  worldY: v.optional(number, 0),
  worldDepth: v.optional(number, 0),
  __neighbours: listOf(record({ levelIid: v.optional(text), levelUid: v.nullish(integer), dir: text })),
  __bgColor: v.nullish(color),
  bgRelPath: v.nullish(text),
  bgPos: v.nullish(text),
  bgPivotX: v.optional(number, 0.5),
  bgPivotY: v.optional(number, 0.5),
  __bgPos: v.nullish(record({ topLeftPx: pair, scale: pair, cropRect: v.tuple([number, number, number, number]) })),
  externalRelPath: v.nullish(text),
  fieldInstances: fields,
  layerInstances: v.nullish(v.array(layer, 'a list'), []),
});

const layerDefinition = record({
  uid: integer,
  intGridValues: listOf(
    record({ value: v.optional(v.pipe(side, v.maxValue(65_535, '65535 at most'))), identifier: name, color }),
  ),
  parallaxFactorX: v.optional(number, 0),
  parallaxFactorY: v.optional(number, 0),
  parallaxScaling: v.optional(flag, true),
  tilePivotX: v.optional(number, 0),
  tilePivotY: v.optional(number, 0),
});

const entityDefinition = record({
  uid: integer,
  tileRenderMode: v.optional(text, 'FitInside'),
  tileOpacity: v.optional(number, 1),
  nineSliceBorders: listOf(count),
});

const tileset = record({
  uid: integer,
  identifier: text,
  relPath: v.nullish(text),
  embedAtlas: v.nullish(text),
  pxWid: v.optional(count),
  tileGridSize: side,
  spacing: v.optional(count, 0),
  padding: v.optional(count, 0),
  enumTags: listOf(record({ enumValueId: text, tileIds: listOf(integer) })),
  customData: listOf(record({ tileId: integer, data: text })),
});

const enums = listOf(record({ identifier: text, values: listOf(record({ id: text, tileRect: rect })) }));
const world = { worldLayout: v.nullish(text), levels: listOf(levelSchema) };

export const projectSchema = record({
  jsonVersion: v.pipe(
    text,
    v.check((version) => !/^0\.[0-7]\./.test(version), '0.8 or later (open it in LDtk and save it again)'),
  ),
  defaultGridSize: v.optional(side, 16),
  defs: record({
    layers: listOf(layerDefinition),
    entities: listOf(entityDefinition),
    tilesets: listOf(tileset),
    enums,
    externalEnums: enums,
  }),
  ...world,
  worlds: listOf(record({ identifier: text, ...world })),
});

/** Reads one of LDtk's files, and checks it against a schema. */
export function readFile<Schema extends v.GenericSchema>(
  path: string,
  job: ImportJob,
  kind: 'project' | 'level',
  schema: Schema,
): v.InferOutput<Schema> {
  const { output, issues } = v.safeParse(schema, parseJson(path, job.readText(path)), { abortEarly: true });
  if (issues) throw new UserError(`${path}: this is not a valid LDtk ${kind}: ${describeIssue(issues[0])}`);
  return output;
}

export type ProjectData = v.InferOutput<typeof projectSchema>;
export type LevelData = v.InferOutput<typeof levelSchema>;
export type LayerData = v.InferOutput<typeof layer>;
export type LayerDefinition = v.InferOutput<typeof layerDefinition>;
export type EntityData = v.InferOutput<typeof entity>;
export type EntityDefinition = v.InferOutput<typeof entityDefinition>;
export type TilesetData = v.InferOutput<typeof tileset>;
export type Rect = v.InferOutput<typeof rectSchema>;
