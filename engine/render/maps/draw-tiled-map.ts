import { quote, suggest, UserError } from '../../../common/errors.js';
import type { Box } from '../../helpers/box.js';
import type { Size } from '../../helpers/size.js';
import type { Tilemap } from '../../helpers/tilemap.js';
import type { SpriteStyle, TileStyle } from '../raster/style.js';
import { TILE_FLIPS } from '../raster/transform.js';
import type { Sprite } from '../sprites/sprite.js';
import { forEachPlacedTile } from './placed-tiles.js';
import type { TiledLayer, TiledMap, TiledPoint } from './tiled-map.js';
import { forEachTile } from './visible-tiles.js';

export interface MapStyle extends TileStyle {
  /** The names of the layers or groups to draw. A layer that is named here is drawn even if it is hidden. */
  readonly only?: readonly string[];
  /** If true, the tile objects of object layers are drawn too. */
  readonly objects?: boolean;
  /** Tilemaps to draw in place of the layers of these names, such as a copy that the game changes. */
  readonly replace?: Readonly<Record<string, Tilemap>>;
}

/** What drawing a map needs of a scene. */
export interface MapTarget {
  readonly screen: Size;
  /** The part of the screen that may be drawn on. */
  readonly view: Readonly<Box>;
  sprite(sprite: string | Sprite, x: number, y: number, style: SpriteStyle): void;
}

/** Draws a Tiled map as the editor does. `corner` is the position of its top left corner on the screen. */
export function drawMap(target: MapTarget, map: TiledMap, corner: TiledPoint, style: MapStyle): void {
  const { screen, view } = target;
  const { only, objects, replace, opacity = 1, ...shared } = style;
  if (!map?.allLayers) {
    throw new UserError(
      'scene.map takes an imported .tmx or .tmj file or a level of an .ldtk file, and not a copy. To change tiles, use `replace`.',
    );
  }
  checkNames(
    only ?? [],
    map.allLayers.map(({ name }) => name),
  );
  checkNames(Object.keys(replace ?? {}), Object.keys(map.layers));
  const isDrawn = ({ kind, name, groups, visible }: TiledLayer): boolean => {
    const isChosen = !only || groups.some((group) => only.includes(group));
    return only?.includes(name) || (visible && isChosen && (kind !== 'objects' || objects === true));
  };

  for (const layer of map.allLayers.filter(isDrawn)) {
    // Tiled measures parallax from the centre of the view.
    const shifted = (axis: 'x' | 'y', length: number): number => {
      const distance = length / 2 - corner[axis] - map.parallaxOrigin[axis];
      return corner[axis] + Math.round(layer.offset[axis] + (1 - layer.parallax[axis]) * distance);
    };
    const [left, top] = [shifted('x', screen.width), shifted('y', screen.height)];
    const base = { ...shared, parallax: 0, opacity: opacity * layer.opacity };
    if (layer.kind === 'tiles') {
      const original = map.layers[layer.name]!;
      const { tiles, ...size } = replace?.[layer.name] ?? original;
      const area = { ...view, x: view.x - left, y: view.y - top };
      const styles = TILE_FLIPS.map((flips) => ({ ...base, ...flips }));
      if (layer.placed) {
        const isKept = (cell: number): boolean => tiles[cell] === original.tiles[cell];
        forEachPlacedTile(map, layer, area, isKept, (tile, x, y, flips, { scale, opacity }) =>
          target.sprite(tile, left + x, top + y, { ...styles[flips], scale, opacity: base.opacity * opacity }),
        );
        if (tiles === original.tiles) continue;
      }
      // Where tiles were placed, only the cells that the game has changed are left to draw.
      const rest = layer.placed ? tiles.map((tile, cell) => (tile === original.tiles[cell] ? 0 : tile)) : tiles;
      forEachTile(
        { ...size, tiles: rest, layerOffset: undefined, cellGrid: original.cellGrid },
        layer.tileset ?? map.tileset,
        area,
        (tile, x, y, flips) => target.sprite(tile, left + x, top + y, styles[flips]!),
        map.renderOrder,
      );
    }
    for (const { sprite, x, y, repeatX, repeatY, opacity = 1, ...effects } of layer.pictures) {
      for (const down of copiesOf(top + y, repeatY, screen.height)) {
        for (const across of copiesOf(left + x, repeatX, screen.width)) {
          target.sprite(sprite, across, down, { ...base, ...effects, opacity: base.opacity * opacity });
        }
      }
    }
  }
}

function checkNames(names: readonly string[], known: readonly string[]): void {
  for (const name of names) {
    if (!known.includes(name))
      throw new UserError(`the map has no layer ${quote(name)}. ${suggest(String(name), known)}`);
  }
}

/** The positions, on one axis, of the copies that cover the screen. */
function copiesOf(position: number, period: number | undefined, screenLength: number): number[] {
  if (!period) return [position];
  const first = position - period * Math.ceil(position / period);
  return Array.from({ length: Math.ceil((screenLength - first) / period) }, (_, copy) => first + copy * period);
}
