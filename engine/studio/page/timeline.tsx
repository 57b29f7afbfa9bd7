import type { JSX, TargetedPointerEvent, TargetedWheelEvent } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { rowIndexAt } from '../model/lanes.js';
import type { Editor } from './editor.js';
import { drag, type EditorProps, freshContext, px, useSize } from './widgets.js';

/** Heights in pixels. */
const RULER = 22;
const LANE = 14;
const COLORS = {
  rule: '#2c2c3c',
  label: '#8f91a6',
  inputs: '#62d2e4',
  snapshot: '#b49cf5',
  backup: '#7fd35b',
  bad: '#ef5a63',
};

/** Event handlers for the timeline and the plots: dragging moves through the run, and the wheel zooms. */
export function scrubbing(editor: Editor): JSX.IntrinsicElements['div'] {
  const tickAt = (target: HTMLElement, { clientX }: MouseEvent): number => {
    const { from, to } = editor.view;
    const { left, width } = target.getBoundingClientRect();
    return from + Math.max(0, Math.min(1, (clientX - left) / width)) * (to - from);
  };
  return {
    onPointerDown(start: TargetedPointerEvent<HTMLElement>) {
      const target = start.currentTarget;
      drag(start, (event) => editor.seek(tickAt(target, event), { extend: start.shiftKey }));
    },
    onWheel(event: TargetedWheelEvent<HTMLElement>) {
      const { from, to } = editor.view;
      const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
      event.preventDefault();
      if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY)) editor.pan((sideways * (to - from)) / 1000);
      else editor.zoom(Math.exp(event.deltaY / 300), tickAt(event.currentTarget, event));
    },
  };
}

export function Playhead({ editor }: EditorProps): JSX.Element | null {
  const { from, to } = editor.view;
  const share = (editor.studio.tick - from) / (to - from);
  return share < 0 || share > 1 ? null : <i class="playhead" style={{ left: `${100 * share}%` }} />;
}

/** The scrubber, with a lane for the inputs and one for each store of snapshots. */
export function Timeline({ editor }: EditorProps): JSX.Element {
  const { machine, sequence, background, crashes } = editor.studio;
  const [canvas, size] = useSize<HTMLCanvasElement>();
  const stores = machine.timeline.stores.map((store) => ({
    name: store.name,
    ticks: store.states().map(({ tick }) => tick),
  }));
  useLayoutEffect(() => {
    if (size.width === 0) return;
    const context = freshContext(canvas.current!, size);
    const { from, to } = editor.view;
    const perPixel = (to - from) / size.width;
    const xOf = (tick: number): number => Math.min(size.width - 1, Math.round((tick - from) / perPixel));
    const fill = (color: string, x: number, y: number, width: number, height: number): void =>
      Object.assign(context, { fillStyle: color }).fillRect(x, y, width, height);

    const spacing = roundSpacing(70 * perPixel);
    context.font = '11px system-ui, sans-serif';
    for (let tick = Math.ceil(from / spacing) * spacing; tick <= to; tick += spacing) {
      fill(COLORS.rule, xOf(tick), 4, 1, size.height);
      Object.assign(context, { fillStyle: COLORS.label }).fillText(String(tick), xOf(tick) + 4, 14);
    }
    for (let x = 0; x < size.width; x++) {
      const count =
        rowIndexAt(sequence.rows, from + (x + 1) * perPixel) - rowIndexAt(sequence.rows, from + x * perPixel);
      const height = Math.min(LANE - 2, 3 + 2 * Math.log2(count));
      if (count > 0) fill(COLORS.inputs, x, RULER + LANE - 1 - height, 1, height);
    }
    for (const [lane, { name, ticks }] of stores.entries()) {
      const width = ticks.length > 10 ? 1 : 3;
      for (const x of new Set(ticks.filter((tick) => tick >= from && tick <= to).map(xOf))) {
        fill(
          name === 'backup' ? COLORS.backup : COLORS.snapshot,
          x - (width >> 1),
          RULER + (lane + 1) * LANE + 2,
          width,
          LANE - 4,
        );
      }
    }
    const { selection } = editor;
    if (selection.to - selection.from > 1)
      fill('#f7d54d22', xOf(selection.from), 0, xOf(selection.to) - xOf(selection.from), size.height);
    if (background.reached < Math.min(to, sequence.length))
      fill('#0e0e15a0', Math.max(0, xOf(background.reached)), 0, size.width, RULER);
    const { mismatch } = background.checkHashes(sequence.length);
    for (const tick of [mismatch?.firstBad, ...crashes.map((crash) => crash.tick)]) {
      if (tick !== undefined && tick <= to) fill(COLORS.bad, xOf(tick) - 1, 0, 2, RULER + LANE);
    }
  });
  return (
    <div class="chart-row timeline">
      <ul style={{ paddingTop: px(RULER), lineHeight: px(LANE) }}>
        <li>inputs</li>
        {stores.map(({ name, ticks }) => (
          <li key={name} data-store={name} title={ticks.length > 10 ? `${ticks.length} snapshots` : ticks.join(', ')}>
            {name}
          </li>
        ))}
      </ul>
      <div id="scrubber" {...scrubbing(editor)}>
        <canvas ref={canvas} />
        <Playhead editor={editor} />
      </div>
    </div>
  );
}

/** The first of 1, 2, 5, 10, 20, … that is at least `least`. */
function roundSpacing(least: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  return [1, 2, 5, 10].map((step) => step * power).find((spacing) => spacing >= least)!;
}
