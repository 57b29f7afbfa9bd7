import { isObject } from '../../../common/objects.js';
import type { Effects } from '../raster/effects.js';
import type { SpriteStyle } from '../raster/style.js';
import type { Sprite } from './sprite.js';

/** The fields that `scene.objects` reads from each member of a collection. */
export interface Member extends Omit<SpriteStyle, keyof Effects> {
  readonly sprite?: string | Sprite | null;
  readonly x?: number;
  readonly y?: number;
  readonly visible?: boolean;
  /** These have a field of their own, because games use `angle` and `scale` for other things. */
  readonly effects?: Effects | null;
  draw?(scene: unknown, ram: unknown): void;
}

/** The members of a collection, and of the collections directly in it, that can be drawn. Each is listed once. */
export function drawableMembers(collection: unknown): Member[] {
  const members = new Set<Member>();
  for (const member of membersOf(collection)) {
    for (const inner of isDrawable(member) ? [member] : membersOf(member)) members.add(inner);
  }
  return [...members].filter(isDrawable);
}

export function styleOf({ layer, parallax, recolor, since, flipX, flipY, turns, effects }: Member): SpriteStyle {
  const { scale, angle, origin, opacity } = effects ?? {};
  return { layer, parallax, recolor, since, flipX, flipY, turns, scale, angle, origin, opacity };
}

function isDrawable(member: Member): boolean {
  return typeof member.draw === 'function' || (member.sprite !== undefined && member.sprite !== null);
}

function membersOf(collection: unknown): Member[] {
  if (!isObject(collection) || ArrayBuffer.isView(collection) || (collection as Member).visible === false) return [];
  const values =
    collection instanceof Map || collection instanceof Set ? [...collection.values()] : Object.values(collection);
  return values.filter(isObject);
}
