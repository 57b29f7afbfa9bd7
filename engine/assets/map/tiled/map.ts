import { locate } from '../../../../common/errors.js';
import type { MapDetails, TiledMap } from '../../../render/maps/tiled-map.js';
import { hexOf } from '../../../render/palette/palette.js';
import type { ImportJob } from '../../common/import-job.js';
import { inherit, unhashed } from '../../common/unhashed.js';
import { Images } from '../images.js';
import { parseColor, propertiesOf, readDocument } from './document.js';
import { boundsOf } from './grid.js';
import { LayerReader } from './layers.js';
import { projectionOf } from './projection.js';
import { mapSchema } from './schema.js';
import { Tilesets } from './tilesets.js';

/** Reads a map with its tilesets, templates and images. */
export function readTiledMap(path: string, job: ImportJob): TiledMap {
  const map = readDocument(path, job, 'map', mapSchema);
  const bounds = locate(path, () => boundsOf(map));
  const images = new Images(path, job);
  const tilesets = new Tilesets(path, job, images, map);
  const { tilemaps, objects, allLayers } = new LayerReader(path, job, map, bounds, images, tilesets);
  const { origin } = projectionOf(map, bounds);
  const details: MapDetails = {
    type: map.class,
    orientation: map.orientation,
    allLayers,
    tilesets: tilesets.summaries,
    backgroundColor: map.backgroundcolor ? hexOf(parseColor(map.backgroundcolor).rgb) : null,
    origin,
    parallaxOrigin: { x: map.parallaxoriginx - origin.x, y: map.parallaxoriginy - origin.y },
    renderOrder: map.renderorder,
  };
  return inherit(unhashed(details), {
    width: bounds.width,
    height: bounds.height,
    tileWidth: map.tilewidth,
    tileHeight: map.tileheight,
    layers: Object.fromEntries(tilemaps),
    objects,
    tileset: tilesets.list(),
    properties: propertiesOf(map),
  });
}
