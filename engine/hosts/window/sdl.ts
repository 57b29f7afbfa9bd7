import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { messageOf, UserError } from '../../../common/errors.js';
import { codeOf } from '../../../common/node/disk.js';
import type { Key } from '../../../inputs/keys.js';

// The binding is optional, and its types are missing whenever it is, so the part that we use is declared here.

export interface SdlKeyEvent {
  readonly scancode: number;
  readonly key: string | null;
  readonly repeat?: boolean;
  readonly ctrl: boolean;
  /** The Command key of a Mac. */
  readonly super: boolean;
}

export interface SdlRect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface SdlWindow {
  /** Mouse positions are in these units, which on a dense display are several pixels. */
  readonly width: number;
  readonly pixelWidth: number;
  readonly pixelHeight: number;
  readonly fullscreen: boolean;
  readonly destroyed: boolean;
  on(event: 'keyDown' | 'keyUp', listener: (event: SdlKeyEvent) => void): void;
  on(
    event: 'mouseMove' | 'mouseButtonDown' | 'mouseButtonUp',
    listener: (event: { x: number; y: number; button?: number }) => void,
  ): void;
  on(event: 'mouseWheel', listener: (event: { dy: number }) => void): void;
  on(event: 'textInput', listener: (event: { text: string }) => void): void;
  on(event: 'blur' | 'close' | 'expose' | 'resize' | 'leave', listener: () => void): void;
  render(
    width: number,
    height: number,
    stride: number,
    format: 'rgb888',
    pixels: Buffer,
    options: { scaling: 'nearest'; dstRect: SdlRect },
  ): void;
  setIcon(width: number, height: number, stride: number, format: 'rgba32', pixels: Buffer): void;
  setFullscreen(fullscreen: boolean): void;
  destroy(): void;
}

export interface SdlPad {
  readonly closed: boolean;
  readonly buttons: Readonly<Record<string, boolean>>;
  readonly axes: Readonly<Record<`${'left' | 'right'}${'StickX' | 'StickY' | 'Trigger'}`, number>>;
  close(): void;
}

export interface SdlAudio {
  readonly closed: boolean;
  /** In bytes. */
  readonly queued: number;
  enqueue(samples: Buffer): void;
  play(): void;
  close(): void;
}

export interface Sdl {
  readonly audio: {
    readonly devices: readonly { readonly type: 'playback' | 'recording' }[];
    openDevice(
      device: { type: 'playback' },
      options: { channels: 2; frequency: number; format: 'f32'; buffered: number },
    ): SdlAudio;
  };
  readonly controller: {
    readonly devices: readonly { readonly id: number; readonly guid: string | null }[];
    openDevice(device: object): SdlPad;
  };
  readonly info: { readonly drivers: { readonly video: { readonly current: string | null } } };
  readonly video: {
    readonly displays: readonly { readonly usable: SdlRect }[];
    createWindow(options: {
      title: string;
      width: number;
      height: number;
      resizable: boolean;
      vsync: boolean;
    }): SdlWindow;
  };
}

const BINDING = '@kmamal/sdl';
const load = createRequire(import.meta.url);

/** Loads the binding, or throws a UserError that says in one line why it cannot. */
export function loadSdl(): Sdl {
  const main = findBinding();
  // SDL goes by the labels on a Switch pad, where A is the right-hand button. Our buttons are named by position.
  process.env.SDL_GAMECONTROLLER_USE_BUTTON_LABELS ??= '0';
  // Without this, Windows draws the window at 100% and stretches it, which blurs it.
  process.env.SDL_WINDOWS_DPI_SCALING ??= '1';
  let sdl: Sdl;
  try {
    sdl = load(main);
  } catch (error) {
    if (codeOf(error) !== 'MODULE_NOT_FOUND')
      throw new UserError(`the SDL binding (${BINDING}) failed to load: ${messageOf(error).split('\n')[0]}`);
    throw new UserError(
      `the SDL binding (${BINDING}) has no binary, because its install script has not run. In a project, run ` +
        `"npm install-scripts approve ${BINDING}" and then "npm rebuild ${BINDING}". ` +
        `For a global install, install rcade again with --allow-scripts=${BINDING}`,
    );
  }
  // Version 0.11.13 reads this on every finger event, such as a Mac's trackpad sends, but never sets it.
  load(join(dirname(main), 'globals.js')).touchState ??= { devices: [] };
  return sdl;
}

function findBinding(): string {
  try {
    return load.resolve(BINDING);
  } catch {
    throw new UserError(`the SDL binding (${BINDING}) is not installed`);
  }
}

// biome-ignore format: runs of consecutive scancodes
const SCANCODE_RUNS: readonly (readonly [first: number, keys: readonly string[]])[] = [
  [4, [...'abcdefghijklmnopqrstuvwxyz1234567890', 'enter', 'escape', 'backspace', 'tab', 'space', ...'-=[]\\']],
  [50, [..."\\;'`,./"]],
  [58, Array.from({ length: 12 }, (_, index) => `f${index + 1}`)],
  [73, ['insert', 'home', 'pageup', 'delete', 'end', 'pagedown', 'right', 'left', 'down', 'up']],
  [88, ['enter']],
  [224, ['ctrl', 'shift', 'alt']],
  [228, ['ctrl', 'shift', 'alt']],
];

/** SDL's scancodes are USB's usage numbers, which name a position whatever the layout. */
export const KEY_OF_SCANCODE: ReadonlyMap<number, Key> = new Map(
  SCANCODE_RUNS.flatMap(([first, keys]) => keys.map((key, index) => [first + index, key as Key] as const)),
);
