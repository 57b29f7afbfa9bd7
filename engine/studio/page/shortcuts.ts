import { spanAt } from '../model/lanes.js';
import type { Editor } from './editor.js';

interface Shortcut {
  /** Key combinations, spelled as `chordOf` spells them. */
  readonly keys: readonly string[];
  readonly description: string;
  /** `index` says which of `keys` was pressed. */
  run(editor: Editor, index: number): void;
}

/** In a list of keys, those at even indexes go back and the others go forward. */
const directionOf = (index: number): 1 | -1 => (index % 2 === 0 ? -1 : 1);

export const SHORTCUTS: readonly Shortcut[] = [
  { keys: ['Space'], description: 'play or pause', run: (editor) => editor.togglePlay() },
  { keys: ['R'], description: 'record from here, until Escape', run: (editor) => editor.toggleRecording() },
  {
    keys: ['Up', 'Down', 'Left', 'Right'],
    description: 'one tick back or forward',
    run: (editor, i) => editor.seek(editor.studio.tick + directionOf(i)),
  },
  {
    keys: ['PageUp', 'PageDown'],
    description: 'one second back or forward',
    run: (editor, i) => editor.seek(editor.studio.tick + directionOf(i) * Math.ceil(editor.studio.ram.rom.framerate)),
  },
  {
    keys: ['Home', 'End'],
    description: 'go to the start or the end',
    run: (editor, i) => editor.seek(i * editor.studio.sequence.length),
  },
  {
    keys: ['Shift+Up', 'Shift+Down'],
    description: 'select more ticks',
    run: (editor, i) => editor.seek(editor.studio.tick + directionOf(i), { extend: true }),
  },
  { keys: [...'123456789'], description: "paint or erase the player's nth action", run: toggleAction },
  { keys: ['I', 'Insert'], description: 'insert as many ticks as are selected', run: (editor) => editor.insertTicks() },
  { keys: ['Delete', 'Backspace'], description: 'delete the selected ticks', run: (editor) => editor.deleteTicks() },
  {
    keys: ['Alt+Up', 'Alt+Down'],
    description: 'move the selected ticks',
    run: (editor, i) => editor.moveTicks(directionOf(i)),
  },
  { keys: ['Ctrl+Z'], description: 'undo', run: (editor) => editor.undo() },
  { keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], description: 'redo', run: (editor) => editor.redo() },
  { keys: ['Ctrl+S'], description: 'save', run: (editor) => editor.save() },
  {
    keys: ['Shift+N', 'N'],
    description: 'go to the previous or next change of a pin',
    run: (editor, i) => editor.findChange(directionOf(i)),
  },
  {
    keys: ['+', '-'],
    description: 'zoom the timeline',
    run: (editor, i) => editor.zoom(i === 0 ? 0.5 : 2, editor.studio.tick),
  },
  { keys: ['?'], description: 'show or hide this list', run: (editor) => editor.toggleHelp() },
];

function toggleAction(editor: Editor, action: number): void {
  const { actions } = editor.studio.ram.rom;
  if (action >= actions.length) return;
  const lane = (editor.player - 1) * actions.length + action;
  editor.edit((sequence, ticks) =>
    spanAt(sequence.lanes[lane]!, ticks.from) ? sequence.erase(lane, ticks) : sequence.paint(lane, ticks),
  );
}

/** Command counts as Ctrl. Shift is left out when it is only needed to type a symbol or a digit. */
function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key.replace('Arrow', '');
  const held = [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && /^[A-Z]/.test(name) && 'Shift'];
  return [...held, name].filter(Boolean).join('+');
}

export function listenToShortcuts(editor: Editor): void {
  addEventListener('keydown', (event) => {
    const chord = chordOf(event);
    const target = event.target as HTMLElement;
    // Enter and Escape take the focus from a field, so that the shortcuts work again. A form does that when it is submitted.
    const isField = target.matches('input, select, textarea');
    if (isField && (chord === 'Escape' || (chord === 'Enter' && !target.closest('form')))) target.blur();
    if (chord === 'Escape') {
      editor.showsHelp = false;
      editor.studio.pause();
    }
    // Keys go to the game while recording, and to a field that has the focus. A focused button keeps the space bar.
    const isTaken = editor.studio.recording || isField || (chord === 'Space' && target.matches('button'));
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(chord));
    if (!shortcut || (isTaken && chord !== 'Ctrl+S')) return;
    event.preventDefault();
    shortcut.run(editor, shortcut.keys.indexOf(chord));
  });
}
