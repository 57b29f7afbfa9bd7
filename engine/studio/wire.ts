import type { CartridgeScript } from '../loader/script.js';

/** A replay on its way to the page, as the tick form. */
export interface ReplayText {
  readonly name: string;
  readonly text: string;
}

/** What the studio's server tells its page, as JSON. */
export type News =
  | {
      readonly type: 'open';
      readonly script: CartridgeScript;
      readonly replay: ReplayText;
      readonly other?: ReplayText;
    }
  | { readonly type: 'reload'; readonly script: CartridgeScript }
  | { readonly type: 'problem' | 'saved' | 'not saved' | 'conflict'; readonly message: string }
  | { readonly type: 'place'; readonly stack: string; readonly place: string };

/** What the page asks. It names no file: there is only the one. */
export type Request =
  /** With `force`, even over a file that has changed since this page last saw it. */
  | { readonly type: 'save'; readonly text: string; readonly force: boolean }
  /** Which line of the cartridge's source this stack trace leads to. */
  | { readonly type: 'locate'; readonly stack: string };

export function requestOf(json: string): Request | undefined {
  try {
    const { type, text, force, stack } = JSON.parse(json);
    if (type === 'save' && typeof text === 'string') return { type, text, force: force === true };
    return type === 'locate' && typeof stack === 'string' ? { type, stack } : undefined;
  } catch {
    return undefined;
  }
}
