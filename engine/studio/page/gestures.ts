// What a drag in the input roll does. The roll turns the pointer's position into ticks, and passes those here.
import { spanAt } from '../model/lanes.js';
import type { InputSequence } from '../model/sequence.js';
import type { Editor } from './editor.js';

export interface Gesture {
  move(tick: number): void;
  end?(tick: number): void;
}

/** The first cell decides whether a drag paints or erases. Dragging back undoes that part of it. */
export function painting(editor: Editor, lane: number, first: number, slides: boolean): Gesture {
  const { sequence } = editor.studio;
  const erases = spanAt(sequence.lanes[lane]!, first) !== undefined;
  const sequenceAt = (tick: number): InputSequence => {
    const range = { from: Math.min(first, tick), to: Math.max(first, tick) + 1 };
    if (slides) return sequence.slide(lane, first, tick - first);
    return erases ? sequence.erase(lane, range) : sequence.paint(lane, range);
  };
  return { move: (tick) => editor.studio.preview(sequenceAt(tick)) };
}

/** A drag that begins inside a selection of several ticks moves them. Any other drag selects ticks. */
export function selecting(editor: Editor, first: number, extend: boolean): Gesture {
  const { selection, studio } = editor;
  const { sequence } = studio;
  if (extend || selection.to - selection.from === 1 || first < selection.from || first >= selection.to) {
    editor.seek(first, { extend });
    return { move: (tick) => editor.seek(tick, { extend: true }) };
  }
  let moved = 0;
  return {
    move(tick) {
      const by = Math.max(tick - first, studio.firstTick - selection.from);
      studio.preview(sequence.moveTicks(selection, by));
      editor.shiftSelection(by - moved);
      moved = by;
    },
    end: (tick) => moved === 0 && editor.seek(tick),
  };
}
