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

const probes = new WeakMap<Element, Element[]>();

/** Three empty boxes beside an element. They stay there, since moving one would make the browser lay out the page again. */
function probesAt(element: Element): Element[] {
  if (!probes.has(element)) {
    const made = ['0,0', `-${STEP}px,0`, `0,-${STEP}px`].map((step) => {
      const probe = create('div');
      probe.style.cssText = `position:absolute;left:0;top:0;transform:translate(${step})`;
      return probe;
    });
    probes.set(element, made);
  }
  const found = probes.get(element)!;
  if (found[0]!.parentNode !== element.parentNode) element.after(...found);
  return found;
}

/** Which way right and down point at an element. No API gives the ancestors' whole transform, so this measures it. */
function axesAt(element: Element): DOMMatrix {
  const [origin, left, up] = probesAt(element).map((probe) => probe.getBoundingClientRect());
  return new DOMMatrix([origin!.x - left!.x, origin!.y - left!.y, origin!.x - up!.x, origin!.y - up!.y, 0, 0]);
}
