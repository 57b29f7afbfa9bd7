import type { Frame } from '../../play/display.js';

/**
 * What the server tells the page of `--display browser`: a line of JSON, and then the pixels
 * or samples that go with it. A frame whose picture has not changed comes without pixels.
 */
export type Message =
  | ({ readonly type: 'frame'; readonly width: number; readonly height: number } & Omit<Frame, 'screen'>)
  | { readonly type: 'download'; readonly name: string; readonly text: string }
  | { readonly type: 'problem'; readonly text: string }
  | { readonly type: 'sound' | 'fullscreen' | 'pick' };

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

/** The close code that tells a tab that another tab has replaced it, so it must not reconnect. */
export const REPLACED = 4000;
