import { TURBO } from '../core/clock.js';
import { type BasicActions, type Control, FULLSCREEN, HELP, QUIT } from './dispatcher.js';
import type { Playback } from './playback.js';

export const JUMP_SECONDS = 5;
export const SLOW = 1 / 4;
export const SLOTS = 9;

/** What the controls of local play act on. */
export interface LocalActions extends BasicActions {
  readonly playback: Playback;
  slot: number;
  save(): void;
  load(): void;
  screenshot(): void;
}

export function step({ playback }: LocalActions, ticks: number): void {
  playback.hold('pause', true);
  playback.jump(playback.tick + ticks);
}

export function skip({ playback }: LocalActions, seconds: number): void {
  playback.jump(playback.tick + Math.round(seconds * playback.ram.rom.framerate));
}

function toggleSpeed({ playback: { clock } }: LocalActions, speed: number): void {
  clock.speed = clock.speed === speed ? 1 : speed;
}

function togglePause({ playback }: LocalActions): void {
  if (playback.clock.jumping && playback.tick - playback.ram.ticks > 1) playback.interrupt();
  else playback.hold('pause', !playback.paused);
}

/** Marks an action that moves through time or stops it. After one, the player can take over a replay. */
function travel(action: (target: LocalActions) => void): (target: LocalActions) => void {
  return (target) => {
    target.playback.noteTravel();
    action(target);
  };
}

/** The controls of local play, in the order in which the help lists them. */
// biome-ignore format: a table
export const LOCAL_CONTROLS: readonly Control<LocalActions>[] = [
  HELP,
  { name: 'pause', help: 'pause, or stop a long seek', keys: ['p', 'f2'], press: travel(togglePause) },
  { help: 'one tick back', keys: [',', 'f3'], press: travel((it) => step(it, -1)) },
  { help: 'one tick on', keys: ['.', 'f4'], press: travel((it) => step(it, 1)) },
  {
    name: 'rewind', help: 'rewind while held', keys: ['backspace', 'r', 'f7'],
    press: travel(({ playback }) => playback.hold('rewind', true)),
    release: ({ playback }) => playback.hold('rewind', false),
  },
  { help: `${JUMP_SECONDS} s back`, keys: ['[', 'pageup'], press: travel((it) => skip(it, -JUMP_SECONDS)) },
  { help: `${JUMP_SECONDS} s on`, keys: [']', 'pagedown'], press: travel((it) => skip(it, JUMP_SECONDS)) },
  { help: 'slow motion', keys: ['-', 'f8'], press: (it) => toggleSpeed(it, SLOW) },
  { help: `turbo, ${TURBO}x`, keys: ['=', 'f10'], press: (it) => toggleSpeed(it, TURBO) },
  { help: 'restart', keys: ['home'], press: travel(({ playback }) => playback.jump(0)) },
  { help: 'go to the newest tick', keys: ['end'], press: travel(({ playback }) => playback.jump(playback.furthest)) },
  { help: 'save a state', keys: ['f5'], press: (it) => it.save() },
  { help: 'next slot', keys: ['f6'], press: (it) => { it.slot = (it.slot % SLOTS) + 1; } },
  { help: 'load a state', keys: ['f9'], press: travel((it) => it.load()) },
  FULLSCREEN,
  { help: 'screenshot', keys: ['f12'], press: (it) => it.screenshot() },
  QUIT,
];
