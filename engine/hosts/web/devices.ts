import { isKey, type Key } from '../../../inputs/keys.js';
import { MOUSE_BUTTONS, type Send, TYPED_BY_KEY } from '../../play/display.js';
import type { PadReading } from '../../play/pads.js';

// biome-ignore format: a table
const SIGNS: Readonly<Record<string, Key>> = {
  Minus: '-', Equal: '=', BracketLeft: '[', BracketRight: ']', Backslash: '\\', Semicolon: ';', Quote: "'",
  Backquote: '`', Comma: ',', Period: '.', Slash: '/', NumpadEnter: 'enter', ControlLeft: 'ctrl', ControlRight: 'ctrl',
};

/** The buttons of the Gamepad API's standard layout, by index. */
// biome-ignore format: a table
const PAD_BUTTONS: readonly (Key | undefined)[] = [
  'pad-a', 'pad-b', 'pad-x', 'pad-y', 'pad-l', 'pad-r', undefined, undefined, 'pad-select', 'pad-start', undefined, undefined,
  'pad-up', 'pad-down', 'pad-left', 'pad-right',
];

/** A `code` names a position, whatever the layout. */
function keyOfCode(code: string): Key | undefined {
  const name = SIGNS[code] ?? code.replace(/^(Key|Digit|Arrow)|(?<=^(Shift|Alt))(Left|Right)$/, '').toLowerCase();
  return isKey(name) ? name : undefined;
}

export function listenToKeyboard(send: Send, options?: AddEventListenerOptions): void {
  const down = new Set<string>();
  const hear = (event: KeyboardEvent): void => {
    const key = keyOfCode(event.code);
    const isDown = event.type === 'keydown';
    // Shortcuts stay the browser's. AltGr counts as Ctrl on Windows, but it types.
    if (isDown && key !== 'ctrl' && (event.metaKey || (event.ctrlKey && !event.altKey))) return;
    const text = (key && TYPED_BY_KEY[key]) ?? ([...event.key].length === 1 ? event.key : undefined);
    if (key || text) event.preventDefault();
    if (isDown && text) send({ type: 'text', text });
    if (!key || event.repeat) return;
    if (isDown) down.add(event.code);
    else down.delete(event.code);
    send({ type: 'key', key, down: [...down].some((code) => keyOfCode(code) === key) });
  };
  addEventListener('keydown', hear, options);
  addEventListener('keyup', hear, options);
  const blur = (): void => {
    down.clear();
    send({ type: 'blur' });
  };
  addEventListener('blur', blur, options);
  // In a frame, as on itch.io, keys arrive only once the frame has the focus.
  addEventListener('pointerdown', () => focus(), options);
}

export function listenToPointer(canvas: HTMLCanvasElement, send: Send): void {
  let buttons = 0;
  const hear = (event: PointerEvent): void => {
    const box = canvas.getBoundingClientRect();
    const x = Math.floor(((event.clientX - box.left) * canvas.width) / box.width);
    const y = Math.floor(((event.clientY - box.top) * canvas.height) / box.height);
    if (event.type === 'pointerdown') canvas.setPointerCapture(event.pointerId);
    if (event.type !== 'pointercancel') send({ type: 'point', x, y });
    // A second button makes no pointerdown, only a move with other bits set.
    for (const [index, bit] of [1, 4, 2].entries()) {
      if ((event.buttons ^ buttons) & bit)
        send({ type: 'key', key: MOUSE_BUTTONS[index]!, down: (event.buttons & bit) !== 0 });
    }
    buttons = event.buttons;
  };
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel', 'pointerleave'] as const)
    canvas.addEventListener(type, hear);
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
}

export function readPads(): PadReading[] {
  let pads: (Gamepad | null)[];
  try {
    pads = [...navigator.getGamepads()];
  } catch {
    // A frame may be denied pads, and an insecure page may have no such function.
    return [];
  }
  return pads.flatMap((pad) => {
    if (!pad?.connected) return [];
    const pressed = PAD_BUTTONS.flatMap((key, index) => (key && pad.buttons[index]?.pressed ? [key] : []));
    const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = pad.axes;
    const sticks = { left: [leftX, leftY], right: [rightX, rightY] } as const;
    const triggers = [pad.buttons[6]?.value ?? 0, pad.buttons[7]?.value ?? 0] as const;
    return [{ id: pad.index, model: pad.id, pressed, sticks, triggers }];
  });
}
