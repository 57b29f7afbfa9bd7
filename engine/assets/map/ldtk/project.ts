import { dirname, resolve } from 'node:path';
import { UserError } from '../../../../common/errors.js';
import type { LdtkProject } from '../../../render/maps/ldtk-project.js';
import type { ImportJob } from '../../common/import-job.js';
import { Images } from '../images.js';
import { MAX_CELLS_IN_ALL_LAYERS } from '../layer-tilemap.js';
import { LevelReader } from './level.js';
import { type LevelData, levelSchema, type ProjectData, projectSchema, readFile } from './schema.js';
import { Tilesets } from './tilesets.js';

/** A level, with where it is in its world. */
interface Listed {
  readonly data: LevelData;
  readonly name: string;
  readonly world: string;
  readonly worldX: number;
  readonly worldY: number;
}

/** Reads an LDtk project with its level files, tilesets and images. */
export function readLdtk(path: string, job: ImportJob): LdtkProject {
  const project = readFile(path, job, 'project', projectSchema);
  const listed = levelsOf(project, (level) =>
    level.externalRelPath ? readFile(resolve(dirname(path), level.externalRelPath), job, 'level', levelSchema) : level,
  );
  const layers = listed.flatMap(({ data }) => data.layerInstances);
  if (layers.reduce((cells, layer) => cells + layer.__cWid * layer.__cHei, 0) > MAX_CELLS_IN_ALL_LAYERS) {
    throw new UserError(
      `${path}: its layers together have more than ${MAX_CELLS_IN_ALL_LAYERS} tiles, which is the limit.`,
    );
  }
  const images = new Images(path, job);
  const inLayers = new Set(layers.map((layer) => layer.__tilesetDefUid));
  const tilesets = new Tilesets(path, job, images, project.defs.tilesets, inLayers);
  const reader = new LevelReader(path, project, images, tilesets);
  const levels = listed.map(({ data, ...place }) => {
    const neighbours = data.__neighbours.flatMap(({ levelIid, levelUid, dir }) => {
      const other = listed.find(({ data }) => (levelIid ? data.iid === levelIid : data.uid === levelUid));
      return other ? { level: other.name, direction: dir } : [];
    });
    return [place.name, reader.read(data, { ...place, neighbours })];
  });
  const enums = [...project.defs.enums, ...project.defs.externalEnums].map(({ identifier, values }) => [
    identifier,
    Object.fromEntries(values.map(({ id, tileRect }) => [id, tileRect ? tilesets.numberOf(tileRect) : 0])),
  ]);
  return { levels: Object.fromEntries(levels), enums: Object.fromEntries(enums) };
}

/** The levels of every world, each under a name of its own. `load` gives all of a level that has its own file. */
function levelsOf(project: ProjectData, load: (level: LevelData) => LevelData): Listed[] {
  const names = new Set<string>();
  return [{ ...project, identifier: '' }, ...project.worlds].flatMap(({ identifier: world, worldLayout, levels }) => {
    const next = { worldX: 0, worldY: 0 };
    return levels.map((level) => {
      const name = names.has(level.identifier) ? `${world}/${level.identifier}` : level.identifier;
      names.add(name);
      // LDtk saves no positions for levels that are in a line, so they are put end to end.
      const { worldX, worldY } = worldLayout?.startsWith('Linear') ? next : level;
      if (worldLayout === 'LinearVertical') next.worldY += level.pxHei;
      else next.worldX += level.pxWid;
      return { data: load(level), name, world, worldX, worldY };
    });
  });
}
