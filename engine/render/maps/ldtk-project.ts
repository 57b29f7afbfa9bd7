// What importing an LDtk project gives.
import type { TiledMap, TiledObject } from './tiled-map.js';

export interface LdtkProject {
  /** If two worlds have a level of one name, the later one is under `World/Level`. */
  readonly levels: Readonly<Record<string, LdtkLevel>>;
  /** For each enum, the number in the levels' `tileset` of each value's tile, or 0. */
  readonly enums: Readonly<Record<string, Readonly<Record<string, number>>>>;
}

/** Its `properties` are its fields. */
export interface LdtkLevel extends TiledMap {
  readonly name: string;
  readonly iid: string;
  /** The name of its world, if the project has several. */
  readonly world: string;
  /** Where it is in its world, in pixels. */
  readonly worldX: number;
  readonly worldY: number;
  readonly worldDepth: number;
  readonly pixelWidth: number;
  readonly pixelHeight: number;
  /** The levels that it touches, by name. `direction` is LDtk's, such as `n` or `se`. */
  readonly neighbours: readonly { readonly level: string; readonly direction: string }[];
  readonly objects: readonly LdtkEntity[];
}

/** Its `name` and `type` are both its identifier, and its `properties` are its fields. */
export interface LdtkEntity extends TiledObject {
  /** What a field that refers to it has as `entityIid`. */
  readonly iid: string;
  readonly tags: readonly string[];
  /** The point of its box by which it was placed, from 0 to 1. */
  readonly pivot: { readonly x: number; readonly y: number };
}
