// Components, hooks and formatting that the panels share.
import type { ComponentChildren, JSX, RefObject, TargetedPointerEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Size } from '../../helpers/size.js';
import type { Editor } from './editor.js';

export interface EditorProps {
  readonly editor: Editor;
}

/** The colours that tell players and pins apart. */
const COLORS = ['#62d2e4', '#f493b5', '#7fd35b', '#f28d35', '#b49cf5', '#f7d54d', '#6fa3f7', '#ef7a80'];

export function colorOf(index: number): string {
  return COLORS[index % COLORS.length]!;
}

export function px(pixels: number): string {
  return `${pixels}px`;
}

interface ButtonProps {
  readonly children: ComponentChildren;
  readonly press: () => void;
  /** The accessible name of a button that shows only an icon. */
  readonly label?: string;
  readonly hint?: string;
  readonly class?: string;
  readonly disabled?: boolean;
}

/** A click leaves the focus where it was, so that the space bar still plays and pauses. */
export function Button({ children, press, label, hint, ...rest }: ButtonProps): JSX.Element {
  const title = [label, hint].filter(Boolean).join(': ') || undefined;
  return (
    <button
      type="button"
      aria-label={label}
      title={title}
      onMouseDown={(event) => event.preventDefault()}
      onClick={press}
      {...rest}
    >
      {children}
    </button>
  );
}

export function useSize<T extends HTMLElement>(): [ref: RefObject<T | null>, size: Size] {
  const ref = useRef<T>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const target = ref.current!;
    const observer = new ResizeObserver(() => setSize({ width: target.clientWidth, height: target.clientHeight }));
    observer.observe(target);
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}

/** Clears a canvas, and returns a context that draws in CSS pixels at the screen's full resolution. */
export function freshContext(canvas: HTMLCanvasElement, { width, height }: Size): CanvasRenderingContext2D {
  const device = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
  if (canvas.width !== device.width || canvas.height !== device.height) Object.assign(canvas, device);
  const context = canvas.getContext('2d')!;
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** Calls `move` from the press of the main button until its release, even when the pointer leaves the element. */
export function drag(
  start: TargetedPointerEvent<HTMLElement>,
  move: (event: PointerEvent) => void,
  end?: () => void,
): void {
  if (start.button !== 0) return;
  const target = start.currentTarget;
  const listening = new AbortController();
  const stop = (): void => {
    listening.abort();
    end?.();
  };
  target.setPointerCapture(start.pointerId);
  target.addEventListener('pointermove', move, listening);
  target.addEventListener('lostpointercapture', stop, listening);
  move(start);
}
