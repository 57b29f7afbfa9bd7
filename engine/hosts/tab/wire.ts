import { isKey } from '../../../inputs/keys.js';
import type { DeviceEvent, Frame } from '../../play/display.js';

/**
 * What the server tells the page of `--display browser`: a line of JSON, and then the pixels
 * or samples that go with it. A frame whose picture has not changed comes without pixels.
 */
export type Message =
  | ({ readonly type: 'frame'; readonly width: number; readonly height: number } & Omit<Frame, 'screen'>)
  | { readonly type: 'sound' | 'fullscreen' };

export function pack(message: Message, payload: Uint8Array = new Uint8Array()): Uint8Array {
  const line = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
  const bytes = new Uint8Array(line.length + payload.length);
  bytes.set(line);
  bytes.set(payload, line.length);
  return bytes;
}

export function unpack(bytes: Uint8Array): [message: Message, payload: Uint8Array] {
  const end = bytes.indexOf(10);
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), bytes.slice(end + 1)];
}

/** What the page tells the server is a DeviceEvent as JSON. Anything else gives undefined. */
export function eventOf(text: string): DeviceEvent | undefined {
  let fields: Record<string, unknown>;
  try {
    fields = JSON.parse(text) ?? {};
  } catch {
    return undefined;
  }
  const { type, key, pad, x, y, name } = fields;
  const isSmall = (value: unknown): value is number => Number.isInteger(value) && Math.abs(value as number) < 1e6;
  const down = fields.down === true;
  if (type === 'key' && typeof key === 'string' && isKey(key))
    return { type, key, down, pad: isSmall(pad) ? Math.abs(pad) : undefined };
  if (type === 'point' && isSmall(x) && isSmall(y)) return { type, x, y };
  if (type === 'text' && typeof fields.text === 'string') return { type, text: fields.text };
  if (type === 'control' && typeof name === 'string') return { type, name, down };
  if (type === 'away') return { type, away: fields.away === true };
  return type === 'blur' ? { type } : undefined;
}

/** The close code for a tab that another has replaced. It must not come back. */
export const REPLACED = 4000;
