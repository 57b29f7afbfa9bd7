// The small things that every panel is made of.
import type { ComponentChildren, JSX, RefObject, TargetedPointerEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Size } from '../../helpers/size.js';
import type { Desk } from './desk.js';

export interface OnDesk {
  readonly desk: Desk;
}

/** For players and pins. */
const COLORS = ['#62d2e4', '#f493b5', '#7fd35b', '#f28d35', '#b49cf5', '#f7d54d', '#6fa3f7', '#ef7a80'];

export function colorOf(index: number): string {
  return COLORS[index % COLORS.length]!;
}

export function px(pixels: number): string {
  return `${pixels}px`;
}

/** Such as `1:07.50`. */
export function timeOf(tick: number, framerate: number): string {
  const hundredths = Math.floor((100 * tick) / framerate);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, '0')}`;
}

interface ButtonProps {
  readonly children: ComponentChildren;
  readonly press: () => void;
  /** What it does, for one that shows only a sign. */
  readonly label?: string;
  readonly hint?: string;
  readonly class?: string;
  readonly disabled?: boolean;
}

/** A click leaves the focus where it was, so that the space bar still plays. */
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

/** Clears a canvas, and returns a context that draws on it in CSS pixels, sharply. */
export function freshContext(canvas: HTMLCanvasElement, { width, height }: Size): CanvasRenderingContext2D {
  const device = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
  if (canvas.width !== device.width || canvas.height !== device.height) Object.assign(canvas, device);
  const context = canvas.getContext('2d')!;
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** Follows a pointer from going down to letting go, wherever it moves. */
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
