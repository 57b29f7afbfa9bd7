import { quote, UserError } from '../../../../common/errors.js';
import { FLIP_X, FLIP_Y, type Tilemap } from '../../../helpers/tilemap.js';
import type { PlacedTiles, TiledLayer } from '../../../render/maps/tiled-map.js';
import type { LayerData, LayerDefinition } from './schema.js';
import type { Tilesets } from './tilesets.js';

/** One entry of PlacedTiles. */
interface Placement {
  readonly tile: number;
  readonly cell: number;
  readonly x: number;
  readonly y: number;
  readonly opacity: number;
}

type Drawing = Pick<TiledLayer, 'properties' | 'tileset' | 'placed'>;

/**
 * An IntGrid's cells hold its values, and another layer's hold their top tiles. `scale` is that of the whole layer.
 * The tiles are also listed one by one, unless the cells say all that there is to draw.
 */
export function readTileLayer(
  data: LayerData,
  definition: LayerDefinition,
  scale: number,
  tilesets: Tilesets,
): { tilemap: Tilemap } & Drawing {
  const { __identifier: name, __cWid: width, __cHei: height, __gridSize: size, intGridCsv } = data;
  const tilemap = { width, height, tileWidth: size, tileHeight: size, tiles: new Uint32Array(width * height) };
  const placements = placementsOf(data, definition, tilesets);
  if (data.__type !== 'IntGrid') {
    for (const { cell, tile } of placements) tilemap.tiles[cell] = tile;
    const fillsCell = ({ tile, x, y, opacity }: Placement): boolean =>
      x === 0 && y === 0 && opacity === 1 && tilesets.find(tile).width === size;
    const isStacked = new Set(placements.map(({ cell }) => cell)).size < placements.length;
    const isPlain = scale === 1 && !isStacked && placements.every(fillsCell);
    return { tilemap, properties: {}, ...(!isPlain && { placed: listed(placements, scale) }) };
  }

  if (intGridCsv.length !== width * height) {
    throw new UserError(`layer ${quote(name)} has ${intGridCsv.length} values, and ${width * height} cells.`);
  }
  tilemap.tiles.set(intGridCsv);
  const values = definition.intGridValues.map((it, index) => ({ ...it, value: it.value ?? index + 1 }));
  const squares: number[] = [];
  for (const { value, color, identifier } of values) squares[value - 1] = tilesets.squareOf(size, color, identifier);
  const drawing = {
    tilemap,
    properties: Object.fromEntries(values.filter((it) => it.identifier).map((it) => [it.identifier, it.value])),
    tileset: Array.from(squares, (tile) => (tile ? tilesets.find(tile) : null)),
  };
  // As in LDtk, an IntGrid that has no tileset shows the colours of its values.
  if (data.__tilesetDefUid != null) return { ...drawing, placed: listed(placements, scale) };
  if (scale === 1) return drawing;
  const colored = intGridCsv.map((value, cell) => ({ tile: squares[value - 1] ?? 0, cell, x: 0, y: 0, opacity: 1 }));
  return {
    ...drawing,
    placed: listed(
      colored.filter(({ tile }) => tile),
      scale,
    ),
  };
}

function placementsOf(data: LayerData, { tilePivotX, tilePivotY }: LayerDefinition, tilesets: Tilesets): Placement[] {
  const { __cWid: width, __cHei: height, __gridSize: size, __tilesetDefUid: tileset } = data;
  if (tileset == null || width * height === 0) return [];
  return [...data.autoLayerTiles, ...data.gridTiles].flatMap(({ px: [left, top], src, f: flips, a: opacity }) => {
    const number = tilesets.numberAt(tileset, ...src);
    if (!number) return [];
    const nearest = (position: number, count: number) => Math.max(0, Math.min(count - 1, Math.round(position / size)));
    const [column, row] = [nearest(left, width), nearest(top, height)];
    // A tile of another size than the grid's meets its cell at the pivot, which is flipped with it.
    const slack = size - tilesets.find(number).width;
    return {
      tile: number + (flips & 1 ? FLIP_X : 0) + (flips & 2 ? FLIP_Y : 0),
      cell: row * width + column,
      x: Math.round(left - column * size + slack * (flips & 1 ? 1 - tilePivotX : tilePivotX)),
      y: Math.round(top - row * size + slack * (flips & 2 ? 1 - tilePivotY : tilePivotY)),
      opacity,
    };
  });
}

function listed(placements: readonly Placement[], scale: number): PlacedTiles {
  return {
    tiles: Uint32Array.from(placements, ({ tile }) => tile),
    cells: Uint32Array.from(placements, ({ cell }) => cell),
    x: placements.map(({ x }) => x),
    y: placements.map(({ y }) => y),
    opacities: placements.map(({ opacity }) => opacity),
    scale,
  };
}
