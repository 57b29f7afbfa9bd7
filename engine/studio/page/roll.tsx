import type { JSX, TargetedPointerEvent } from 'preact';
import { useRef } from 'preact/hooks';
import { type Lane, spanAt, spanIndexAt } from '../model/lanes.js';
import { otherRows, type Range, type Sheet } from '../model/sheet.js';
import type { Desk } from './desk.js';
import { Button, colorOf, drag, type OnDesk, px, useSize } from './parts.js';
import { describeRow } from './rows.js';

/** In pixels. */
const ROW = 18;

/** The input roll: a row a tick and a column an action. Only the rows in view exist, so a run's length costs nothing. */
export function Roll({ desk }: OnDesk): JSX.Element {
  const { tick, sheet, ram } = desk.studio;
  const [body, { height }] = useSize<HTMLDivElement>();
  const scroll = useRef({ top: 0, tick, dragging: false }).current;
  const count = Math.ceil(height / ROW);
  if (scroll.tick !== tick && !scroll.dragging) scroll.top = topToShow(tick, scroll.top, count);
  scroll.top = Math.max(0, Math.min(scroll.top, sheet.length - count / 2));
  scroll.tick = tick;
  const shown = { from: Math.floor(scroll.top), to: Math.floor(scroll.top) + count };
  const place = ({ from, to }: Range): { top: string; height: string } => {
    const [first, end] = [Math.max(from, shown.from - 1), Math.min(to, shown.to + 1)];
    return { top: px((first - shown.from) * ROW), height: px(Math.max(0, end - first) * ROW) };
  };

  /** Follows a drag in ticks, and scrolls if it leaves the rows in view. */
  const dragTicks = (event: TargetedPointerEvent<HTMLElement>, gestureFor: (first: number) => Gesture): void => {
    const tickAt = ({ clientY }: MouseEvent): number => {
      const row = Math.floor((clientY - body.current!.getBoundingClientRect().top) / ROW);
      scroll.top = Math.max(0, scroll.top + Number(row >= count) - Number(row < 0));
      return Math.floor(scroll.top) + Math.max(0, Math.min(count - 1, row));
    };
    if (event.button !== 0) return;
    if (desk.studio.recording) desk.studio.pause();
    const gesture = gestureFor(tickAt(event));
    let last: number | undefined;
    const move = (moved: PointerEvent): void => {
      const at = tickAt(moved);
      if (at !== last) desk.attempt(() => gesture.move(at));
      last = at;
      desk.redraw();
    };
    scroll.dragging = true;
    drag(event, move, () => {
      scroll.dragging = false;
      gesture.end?.(last!);
      desk.edit((edited) => edited);
      desk.redraw();
    });
  };

  const ticks = Array.from({ length: count }, (_, row) => shown.from + row);
  const others = otherRows(sheet.rowsIn(shown));
  return (
    <>
      <div class="bar">
        <h2 class="spacer">Inputs</h2>
        <Button press={() => desk.insertTicks()} hint="I">
          Insert
        </Button>
        <Button press={() => desk.deleteTicks()} hint="Delete">
          Delete
        </Button>
        <Button press={() => desk.endHere()} hint="Drops every tick from this one on">
          End here
        </Button>
      </div>
      <div class="roll">
        <div class="heads">
          <div class="ticks" />
          {sheet.lanes.map((lane) => (
            <div key={`${lane.player} ${lane.action}`} {...columnOf(lane, ram.rom.actions)}>
              <span>{ram.rom.players > 1 ? `${lane.player} ${lane.action}` : lane.action}</span>
            </div>
          ))}
          <div class="others" />
        </div>
        <div
          class="body"
          ref={body}
          onWheel={({ deltaY }) => Object.assign(scroll, { top: scroll.top + deltaY / ROW })}
        >
          <i class="past-end" style={place({ from: sheet.length, to: Infinity })} />
          <i class="selection" style={place(desk.selection)} />
          <i class="present" style={place({ from: tick, to: tick + 1 })} />
          <div
            class="ticks"
            onPointerDown={(event) => dragTicks(event, (first) => selecting(desk, first, event.shiftKey))}
          >
            {ticks.join('\n')}
          </div>
          {sheet.lanes.map((lane, index) => (
            <div
              key={`${lane.player} ${lane.action}`}
              data-lane={`${lane.player} ${lane.action}`}
              {...columnOf(lane, ram.rom.actions)}
              onPointerDown={(event) => dragTicks(event, (first) => painting(desk, index, first, event.shiftKey))}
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

/** Steps scroll as little as they can. A jump puts its tick a third of the way down. */
function topToShow(tick: number, top: number, count: number): number {
  if (tick < top - count || tick > top + 2 * count) return tick - count / 3;
  return Math.max(tick - count * 0.75, Math.min(top, tick - 3));
}

interface Gesture {
  move(tick: number): void;
  end?(tick: number): void;
}

/** The first cell decides whether a drag paints or erases. Going back over its path takes it back. */
function painting(desk: Desk, lane: number, first: number, slides: boolean): Gesture {
  const { sheet } = desk.studio;
  const erases = spanAt(sheet.lanes[lane]!, first) !== undefined;
  const sheetAt = (tick: number): Sheet => {
    const range = { from: Math.min(first, tick), to: Math.max(first, tick) + 1 };
    if (slides) return sheet.slide(lane, first, tick - first);
    return erases ? sheet.erase(lane, range) : sheet.paint(lane, range);
  };
  return { move: (tick) => desk.studio.preview(sheetAt(tick)) };
}

/** A drag that begins inside a selection of several ticks moves them. Any other selects. */
function selecting(desk: Desk, first: number, extend: boolean): Gesture {
  const { selection, studio } = desk;
  const { sheet } = studio;
  if (extend || selection.to - selection.from === 1 || first < selection.from || first >= selection.to) {
    desk.seek(first, { extend });
    return { move: (tick) => desk.seek(tick, { extend: true }) };
  }
  let moved = 0;
  return {
    move(tick) {
      const by = Math.max(tick - first, -selection.from);
      studio.preview(sheet.moveTicks(selection, by));
      desk.shiftSelection(by - moved);
      moved = by;
    },
    end: (tick) => moved === 0 && desk.seek(tick),
  };
}
