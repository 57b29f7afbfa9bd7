import { dirname, resolve } from 'node:path';
import { TILE_NUMBER } from '../../../helpers/tilemap.js';
import type { ImportJob } from '../../common/import-job.js';
import { readDocument } from './document.js';
import { SHAPES } from './objects.js';
import { type ObjectData, templateSchema } from './schema.js';
import type { Tilesets } from './tilesets.js';

/** The object templates of one map. Each file is read once. */
export class Templates {
  readonly #objects = new Map<string, ObjectData>();
  readonly #mapPath: string;
  readonly #job: ImportJob;
  readonly #tilesets: Tilesets;

  constructor(mapPath: string, job: ImportJob, tilesets: Tilesets) {
    this.#mapPath = mapPath;
    this.#job = job;
    this.#tilesets = tilesets;
  }

  /** Fills in what an object leaves to its template. */
  apply(instance: ObjectData): ObjectData {
    if (!instance.template) return instance;
    const path = resolve(dirname(this.#mapPath), instance.template);
    if (!this.#objects.has(path)) this.#objects.set(path, this.#read(path));
    const template = { ...this.#objects.get(path)! };
    if (SHAPES.some((shape) => instance[shape])) for (const shape of SHAPES) delete template[shape];
    return {
      ...template,
      ...instance,
      name: instance.name || template.name,
      type: instance.type || instance.class || template.type || template.class,
      width: instance.width || template.width,
      height: instance.height || template.height,
      properties: [...template.properties, ...instance.properties],
    };
  }

  /** A template numbers its tile by its own tileset, so the number is changed to the map's. */
  #read(path: string): ObjectData {
    const { object, tileset } = readDocument(path, this.#job, 'template', templateSchema);
    if (!tileset || !((object.gid ?? 0) & TILE_NUMBER)) return object;
    const firstTile = this.#tilesets.firstTileOf(resolve(dirname(path), tileset.source));
    return { ...object, gid: object.gid! - tileset.firstgid + firstTile };
  }
}
