import { TURBO } from '../core/clock.js';
import { type BasicActions, type Control, FULLSCREEN, HELP, QUIT } from './dispatcher.js';
import type { Playback } from './playback.js';

export const JUMP_SECONDS = 5;
/** The speed of slow motion. */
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

/** Switches between this speed and the normal one. */
function speedControl(speed: number): Omit<Control<LocalActions>, 'help' | 'keys'> {
  return {
    groups: ['speed'],
    press({ playback: { clock } }) {
      clock.speed = clock.speed === speed ? 1 : speed;
    },
    isOn: ({ playback }) => playback.clock.speed === speed,
  };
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

/** The controls of local play, in the order in which the help and the menu list them. */
// biome-ignore format: a table
export const LOCAL_CONTROLS: readonly Control<LocalActions>[] = [
  HELP,
  {
    name: 'pause', label: 'pause', help: 'pause, or stop a long seek', groups: ['pause'], keys: ['p', 'f2'],
    press: travel(togglePause), isOn: ({ playback }) => playback.paused,
  },
  { help: 'one tick back', groups: ['pause', 'rewind'], keys: [',', 'f3'], press: travel((it) => step(it, -1)) },
  { help: 'one tick on', groups: ['pause', 'rewind'], keys: ['.', 'f4'], press: travel((it) => step(it, 1)) },
  {
    name: 'rewind', help: 'rewind while held', groups: ['rewind'], keys: ['backspace', 'r', 'f7'],
    press: travel(({ playback }) => playback.hold('rewind', true)),
    release: ({ playback }) => playback.hold('rewind', false),
  },
  {
    name: 'back', label: `back ${JUMP_SECONDS} s`, help: `${JUMP_SECONDS} s back`, groups: ['rewind'], keys: ['[', 'pageup'],
    press: travel((it) => skip(it, -JUMP_SECONDS)),
  },
  { help: `${JUMP_SECONDS} s on`, groups: ['rewind'], keys: [']', 'pagedown'], press: travel((it) => skip(it, JUMP_SECONDS)) },
  { label: 'slow motion', help: 'slow motion', keys: ['-', 'f8'], ...speedControl(SLOW) },
  { label: 'turbo', help: `turbo, ${TURBO}x`, keys: ['=', 'f10'], ...speedControl(TURBO) },
  { help: 'restart', groups: ['rewind'], keys: ['home'], press: travel(({ playback }) => playback.jump(0)) },
  {
    help: 'go to the newest tick', groups: ['rewind'], keys: ['end'],
    press: travel(({ playback }) => playback.jump(playback.furthest)),
  },
  { label: 'save state', help: 'save a state', groups: ['savestates'], keys: ['f5'], press: (it) => it.save() },
  { help: 'next slot', groups: ['savestates'], keys: ['f6'], press: (it) => { it.slot = (it.slot % SLOTS) + 1; } },
  { label: 'load state', help: 'load a state', groups: ['savestates'], keys: ['f9'], press: travel((it) => it.load()) },
  FULLSCREEN,
  { label: 'screenshot', help: 'screenshot', groups: ['screenshot'], keys: ['f12'], press: (it) => it.screenshot() },
  QUIT,
];
