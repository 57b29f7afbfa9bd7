import type { Key } from '../../inputs/keys.js';
import { TURBO } from '../core/clock.js';
import type { Playback } from './playback.js';

export const JUMP_SECONDS = 5;
export const SLOW = 1 / 4;
export const SLOTS = 9;

/** What the controls act on. */
export interface Panel {
  readonly playback: Playback;
  slot: number;
  toggleHelp(): void;
  save(): void;
  load(): void;
  screenshot(): void;
  fullscreen(): void;
  quit(): void;
}

export interface Control {
  /** For those that a page refers to. */
  readonly name?: string;
  readonly help: string;
  /** Each of these works, unless the cartridge binds it. */
  readonly keys: readonly Key[];
  press(panel: Panel): void;
  release?(panel: Panel): void;
  /** It moves through time, or stops it. */
  readonly travels?: boolean;
}

export function step({ playback }: Panel, ticks: number): void {
  playback.hold('pause', true);
  playback.jump(playback.tick + ticks);
}

export function skip({ playback }: Panel, seconds: number): void {
  playback.jump(playback.tick + Math.round(seconds * playback.ram.rom.framerate));
}

function toggleSpeed({ playback: { clock } }: Panel, speed: number): void {
  clock.speed = clock.speed === speed ? 1 : speed;
}

function togglePause({ playback }: Panel): void {
  if (playback.clock.jumping && playback.tick - playback.ram.ticks > 1) playback.interrupt();
  else playback.hold('pause', !playback.paused);
}

/** The play controls, once, for every display. */
// biome-ignore format: a table
export const CONTROLS: readonly Control[] = [
  { name: 'help', help: 'help', keys: ['f1', 'h', '/'], press: (panel) => panel.toggleHelp() },
  { name: 'pause', help: 'pause, or stop a long seek', keys: ['p', 'f2'], travels: true, press: togglePause },
  { help: 'one tick back', keys: [',', 'f3'], travels: true, press: (panel) => step(panel, -1) },
  { help: 'one tick on', keys: ['.', 'f4'], travels: true, press: (panel) => step(panel, 1) },
  {
    name: 'rewind', help: 'rewind while held', keys: ['backspace', 'r', 'f7'], travels: true,
    press: ({ playback }) => playback.hold('rewind', true),
    release: ({ playback }) => playback.hold('rewind', false),
  },
  { help: `${JUMP_SECONDS} s back`, keys: ['[', 'pageup'], travels: true, press: (panel) => skip(panel, -JUMP_SECONDS) },
  { help: `${JUMP_SECONDS} s on`, keys: [']', 'pagedown'], travels: true, press: (panel) => skip(panel, JUMP_SECONDS) },
  { help: 'slow motion', keys: ['-', 'f8'], press: (panel) => toggleSpeed(panel, SLOW) },
  { help: `turbo, ${TURBO}x`, keys: ['=', 'f10'], press: (panel) => toggleSpeed(panel, TURBO) },
  { help: 'restart', keys: ['home'], travels: true, press: ({ playback }) => playback.jump(0) },
  { help: 'go to the newest tick', keys: ['end'], travels: true, press: ({ playback }) => playback.jump(playback.furthest) },
  { help: 'save a state', keys: ['f5'], press: (panel) => panel.save() },
  { help: 'next slot', keys: ['f6'], press: (panel) => { panel.slot = (panel.slot % SLOTS) + 1; } },
  { help: 'load a state', keys: ['f9'], travels: true, press: (panel) => panel.load() },
  { name: 'fullscreen', help: 'fullscreen', keys: ['f11'], press: (panel) => panel.fullscreen() },
  { help: 'screenshot', keys: ['f12'], press: (panel) => panel.screenshot() },
  { name: 'quit', help: 'quit', keys: ['escape', 'q'], press: (panel) => panel.quit() },
];
