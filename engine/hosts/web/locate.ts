import type { Size } from '../../helpers/size.js';
import { create } from './dom.js';

/** In CSS pixels. A long step makes the browser's rounding small beside it. */
const STEP = 1024;

/**
 * Where a pointer is on an element, in units in which that has this size. The site around a game may rotate, mirror or
 * skew it. `offsetX` allows for that, but some browsers round it to whole pixels of a canvas before it is scaled up.
 */
export function locate({ clientX, clientY }: MouseEvent, element: Element, { width, height }: Size): DOMPoint {
  const axes = axesAt(element);
  const box = element.getBoundingClientRect();
  const scale = box.width / (Math.abs(axes.a) * width + Math.abs(axes.c) * height);
  // Under any such transform, the middle of the element is the middle of its bounding box.
  const fromMiddle = { x: clientX - box.left - box.width / 2, y: clientY - box.top - box.height / 2 };
  const { x, y } = axes.inverse().transformPoint(fromMiddle);
  return new DOMPoint(x / scale + width / 2, y / scale + height / 2);
}

/** Which way right and down point at an element. This moves a probe, since no API gives the ancestors' whole transform. */
function axesAt(element: Element): DOMMatrix {
  const probe = create('div');
  element.after(probe);
  const movedBy = (x: number, y: number): DOMRect => {
    probe.style.cssText = `position:absolute;left:0;top:0;transform:translate(${x}px,${y}px)`;
    return probe.getBoundingClientRect();
  };
  const [origin, right, down] = [movedBy(0, 0), movedBy(STEP, 0), movedBy(0, STEP)];
  probe.remove();
  return new DOMMatrix([right.x - origin.x, right.y - origin.y, down.x - origin.x, down.y - origin.y, 0, 0]);
}
