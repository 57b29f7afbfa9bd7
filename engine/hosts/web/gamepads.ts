import type { Key } from '../../../inputs/keys.js';
import type { Axes, PadReading } from '../../play/pads.js';

type Layout = readonly (Key | undefined)[];

const FACE_AND_SHOULDERS: Layout = ['pad-a', 'pad-b', 'pad-x', 'pad-y', 'pad-l', 'pad-r'];
/** The buttons of most pads, by index. */
const COMMON: Layout = [...FACE_AND_SHOULDERS, 'pad-lt', 'pad-rt', 'pad-select', 'pad-start'];
/** Only the standard mapping has the directions as buttons. */
const STANDARD: Layout = [...COMMON, undefined, undefined, 'pad-up', 'pad-down', 'pad-left', 'pad-right'];
/** An Xbox pad as Linux reports it. It has 11 buttons, because its triggers are only axes. */
const LINUX_XBOX: Layout = [...FACE_AND_SHOULDERS, 'pad-select', 'pad-start'];

export function readPads(): PadReading[] {
  try {
    return [...navigator.getGamepads()].flatMap((pad) => (pad?.connected ? [readPad(pad)] : []));
  } catch {
    // A frame may be denied pads, and an insecure page may have no such function.
    return [];
  }
}

/** Without the standard mapping, the number of axes tells the two usual layouts apart. Unknown axes are not read. */
export function readPad({ index: id, id: model, mapping, buttons, axes }: Gamepad): PadReading {
  const axesAt = (first: number): Axes => [axes[first] ?? 0, axes[first + 1] ?? 0];
  const pressedOf = (layout: Layout): Key[] => layout.flatMap((key, at) => (key && buttons[at]?.pressed ? [key] : []));
  const left = axesAt(0);
  if (mapping !== '') {
    const triggers = [buttons[6]?.value ?? 0, buttons[7]?.value ?? 0] as const;
    return { id, model, pressed: pressedOf(STANDARD), sticks: { left, right: axesAt(2) }, triggers };
  }
  if (axes.length === 8) {
    // On Linux the axes are the left stick and trigger, the right stick and trigger, and the directions.
    const pressed = [...pressedOf(buttons.length > 11 ? COMMON : LINUX_XBOX), ...directionsOf(axesAt(6))];
    return { id, model, pressed, sticks: { left, right: axesAt(3) }, triggers: [axes[2]!, axes[5]!] };
  }
  return { id, model, pressed: [...pressedOf(COMMON), ...directionsOfHat(axes[9])], sticks: { left, right: [0, 0] } };
}

function directionsOf([x, y]: Axes): Key[] {
  const pushes = { 'pad-left': -x, 'pad-right': x, 'pad-up': -y, 'pad-down': y };
  return Object.entries(pushes).flatMap(([key, push]) => (push > 0.5 ? [key as Key] : []));
}

/** On Windows and macOS the directions are one axis. It has eight values from -1 to 1, clockwise from up. */
function directionsOfHat(value = 0): Key[] {
  const eighths = (value + 1) * 3.5;
  if (value > 1.01 || Math.abs(eighths - Math.round(eighths)) > 0.1) return [];
  return directionsOf([Math.sin((eighths * Math.PI) / 4), -Math.cos((eighths * Math.PI) / 4)]);
}
