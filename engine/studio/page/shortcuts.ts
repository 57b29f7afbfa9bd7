import { spanAt } from '../model/lanes.js';
import type { Desk } from './desk.js';

interface Shortcut {
  /** As `chordOf` spells them. */
  readonly keys: readonly string[];
  readonly does: string;
  /** `index` says which of the keys it was. */
  run(desk: Desk, index: number): void;
}

/** For a list of keys that go back, forward, back, forward. */
const way = (index: number): 1 | -1 => (index % 2 === 0 ? -1 : 1);

export const SHORTCUTS: readonly Shortcut[] = [
  { keys: ['Space'], does: 'play or pause', run: (desk) => desk.togglePlay() },
  { keys: ['R'], does: 'record from here, until Escape', run: (desk) => desk.toggleRecording() },
  {
    keys: ['Up', 'Down', 'Left', 'Right'],
    does: 'a tick back or on',
    run: (desk, i) => desk.seek(desk.studio.tick + way(i)),
  },
  {
    keys: ['PageUp', 'PageDown'],
    does: 'a second back or on',
    run: (desk, i) => desk.seek(desk.studio.tick + way(i) * Math.ceil(desk.studio.ram.rom.framerate)),
  },
  { keys: ['Home', 'End'], does: 'the start or the end', run: (desk, i) => desk.seek(i * desk.studio.sheet.length) },
  {
    keys: ['Shift+Up', 'Shift+Down'],
    does: 'select more ticks',
    run: (desk, i) => desk.seek(desk.studio.tick + way(i), { extend: true }),
  },
  { keys: [...'123456789'], does: "paint or erase the player's nth action", run: toggleAction },
  { keys: ['I', 'Insert'], does: 'insert as many ticks as are selected', run: (desk) => desk.insertTicks() },
  { keys: ['Delete', 'Backspace'], does: 'delete the selected ticks', run: (desk) => desk.deleteTicks() },
  { keys: ['Alt+Up', 'Alt+Down'], does: 'move the selected ticks', run: (desk, i) => desk.moveTicks(way(i)) },
  { keys: ['Ctrl+Z'], does: 'undo', run: (desk) => desk.studio.travel(-1) },
  { keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], does: 'redo', run: (desk) => desk.studio.travel(1) },
  { keys: ['Ctrl+S'], does: 'save', run: (desk) => desk.save() },
  { keys: ['Shift+N', 'N'], does: 'the last or next change of a pin', run: (desk, i) => desk.findChange(way(i)) },
  { keys: ['+', '-'], does: 'zoom the timeline', run: (desk, i) => desk.zoom(i === 0 ? 0.5 : 2, desk.studio.tick) },
  { keys: ['?'], does: 'this list', run: (desk) => Object.assign(desk, { helping: !desk.helping }) },
];

function toggleAction(desk: Desk, action: number): void {
  const { actions } = desk.studio.ram.rom;
  if (action >= actions.length) return;
  const lane = (desk.player - 1) * actions.length + action;
  desk.edit((sheet, ticks) =>
    spanAt(sheet.lanes[lane]!, ticks.from) ? sheet.erase(lane, ticks) : sheet.paint(lane, ticks),
  );
}

/** Command counts as Ctrl. Shift is not named where it only serves to type a sign or a digit. */
function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key.replace('Arrow', '');
  const held = [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && /^[A-Z]/.test(name) && 'Shift'];
  return [...held, name].filter(Boolean).join('+');
}

export function listenToShortcuts(desk: Desk): void {
  addEventListener('keydown', (event) => {
    const chord = chordOf(event);
    const target = event.target as HTMLElement;
    // A field gives the keys back, whether or not it was changed. One in a form does so once that is sent.
    if ((chord === 'Enter' || chord === 'Escape') && target.matches('input:not(form *)')) target.blur();
    if (chord === 'Escape') {
      desk.helping = false;
      desk.studio.pause();
    }
    // While recording, the keys are the game's. A field keeps its own, and a focused button its space bar.
    const isTaken =
      desk.studio.recording || target.matches('input, select') || (chord === 'Space' && target.matches('button'));
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(chord));
    if (!shortcut || (isTaken && chord !== 'Ctrl+S')) return;
    event.preventDefault();
    shortcut.run(desk, shortcut.keys.indexOf(chord));
  });
}
