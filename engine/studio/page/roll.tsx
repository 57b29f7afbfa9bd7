import type { JSX, TargetedPointerEvent } from 'preact';
import { useRef } from 'preact/hooks';
import { type Lane, spanIndexAt } from '../model/lanes.js';
import { otherRows, type TickRange } from '../model/sequence.js';
import { type Gesture, painting, selecting } from './gestures.js';
import { describeRow } from './rows.js';
import { Button, colorOf, drag, type EditorProps, px, useSize } from './widgets.js';

/** In pixels. */
const ROW_HEIGHT = 18;

/** The input roll: one row for each tick and one column for each action. Only the rows in view are rendered. */
export function Roll({ editor }: EditorProps): JSX.Element {
  const { tick, firstTick, sequence, ram } = editor.studio;
  const [body, { height }] = useSize<HTMLDivElement>();
  const scroll = useRef({ top: 0, tick, count: 0, dragging: false }).current;
  const count = Math.ceil(height / ROW_HEIGHT);
  const mayHideTick = scroll.tick !== tick || scroll.count !== count;
  if (mayHideTick && !scroll.dragging) scroll.top = topToShow(tick, scroll.top, count);
  scroll.top = Math.max(firstTick, Math.min(scroll.top, sequence.length - count / 2));
  Object.assign(scroll, { tick, count });
  const shown = { from: Math.floor(scroll.top), to: Math.floor(scroll.top) + count };
  const place = ({ from, to }: TickRange): { top: string; height: string } => {
    const [first, end] = [Math.max(from, shown.from - 1), Math.min(to, shown.to + 1)];
    return { top: px((first - shown.from) * ROW_HEIGHT), height: px(Math.max(0, end - first) * ROW_HEIGHT) };
  };

  /** Follows a drag in ticks, and scrolls if it leaves the rows in view. */
  const dragTicks = (event: TargetedPointerEvent<HTMLElement>, gestureFor: (first: number) => Gesture): void => {
    const tickAt = ({ clientY }: MouseEvent): number => {
      const row = Math.floor((clientY - body.current!.getBoundingClientRect().top) / ROW_HEIGHT);
      scroll.top = Math.max(firstTick, scroll.top + Number(row >= count) - Number(row < 0));
      return Math.floor(scroll.top) + Math.max(0, Math.min(count - 1, row));
    };
    if (event.button !== 0) return;
    if (editor.studio.recording) editor.studio.pause();
    editor.notices.clearResult();
    const gesture = gestureFor(tickAt(event));
    let last: number | undefined;
    const move = (moved: PointerEvent): void => {
      const at = tickAt(moved);
      if (at !== last) editor.attempt(() => gesture.move(at));
      last = at;
      editor.redraw();
    };
    scroll.dragging = true;
    drag(event, move, () => {
      scroll.dragging = false;
      gesture.end?.(last!);
      // This turns the drag's preview into one undo step.
      editor.studio.edit((edited) => edited);
      editor.redraw();
    });
  };

  const ticks = Array.from({ length: count }, (_, row) => shown.from + row);
  const others = otherRows(sequence.rowsIn(shown));
  return (
    <>
      <div class="bar">
        <h2 class="spacer">Inputs</h2>
        <Button press={() => editor.insertTicks()} hint="I">
          Insert
        </Button>
        <Button press={() => editor.deleteTicks()} hint="Delete">
          Delete
        </Button>
        <Button press={() => editor.endHere()} hint="Removes this tick and all later ones">
          End here
        </Button>
      </div>
      <div class="roll">
        <div class="heads">
          <div class="ticks" />
          {sequence.lanes.map((lane) => (
            <div key={`${lane.player} ${lane.action}`} {...columnOf(lane, ram.rom.actions)}>
              <span>{ram.rom.players > 1 ? `${lane.player} ${lane.action}` : lane.action}</span>
            </div>
          ))}
          <div class="others" />
        </div>
        <div
          class="body"
          ref={body}
          onWheel={({ deltaY }) => Object.assign(scroll, { top: scroll.top + deltaY / ROW_HEIGHT })}
        >
          <i class="past-end" style={place({ from: sequence.length, to: Infinity })} />
          <i class="selection" style={place(editor.selection)} />
          <i class="present" style={place({ from: tick, to: tick + 1 })} />
          <div
            class="ticks"
            onPointerDown={(event) => dragTicks(event, (first) => selecting(editor, first, event.shiftKey))}
          >
            {ticks.join('\n')}
          </div>
          {sequence.lanes.map((lane, index) => (
            <div
              key={`${lane.player} ${lane.action}`}
              data-lane={`${lane.player} ${lane.action}`}
              {...columnOf(lane, ram.rom.actions)}
              onPointerDown={(event) => dragTicks(event, (first) => painting(editor, index, first, event.shiftKey))}
            >
              {lane.spans
                .slice(spanIndexAt(lane.spans, shown.from), spanIndexAt(lane.spans, shown.to) + 1)
                .map((span) => span.from < shown.to && <b key={span.from} style={place(span)} />)}
            </div>
          ))}
          <div class="others">
            {ticks
              .map((at) =>
                others
                  .filter((row) => row.tick === at)
                  .map((row) => describeRow(row, ram.rom))
                  .join('; '),
              )
              .join('\n')}
          </div>
        </div>
      </div>
    </>
  );
}

function columnOf({ player, action }: Lane, actions: readonly string[]): { class: string; style: { color: string } } {
  return { class: action === actions[0] ? 'lane first' : 'lane', style: { color: colorOf(player - 1) } };
}

/** A small step scrolls as little as possible. A jump puts its tick a third of the way down. */
function topToShow(tick: number, top: number, count: number): number {
  if (tick < top - count || tick > top + 2 * count) return tick - count / 3;
  return Math.max(tick - count * 0.75, Math.min(top, tick - 3));
}
