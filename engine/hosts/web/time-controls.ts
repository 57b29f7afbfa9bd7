import { JUMP_SECONDS, LOCAL_CONTROLS } from '../../play/controls.js';
import type { ControlGroup } from '../../play/dispatcher.js';
import type { Travel } from '../../play/display.js';
import { create, setHidden, whileTouched } from './dom.js';
import { iconButton, type Menu, pressControl } from './menu.js';
import type { PageView } from './view.js';

/** The menu's items that press a control of local play: the group, the label, and the control's name. */
const ITEMS = [
  ['pause', 'pause', 'pause'],
  ['rewind', `back ${JUMP_SECONDS} s`, 'back'],
  ['speed', 'slow motion', 'slow'],
  ['speed', 'turbo', 'turbo'],
  ['savestates', 'save state', 'save'],
  ['savestates', 'load state', 'load'],
  ['screenshot', 'screenshot', 'screenshot'],
] as const;

/** Adds the controls of local play to the menu, and the bar that shows the tick during time travel. */
export function addTimeControls(view: PageView, menu: Menu, groups: readonly ControlGroup[]): void {
  for (const [, label, name] of ITEMS.filter(([group]) => groups.includes(group))) {
    const item = menu.addControl(label, name);
    const { keys } = LOCAL_CONTROLS.find((control) => control.name === name)!;
    view.frameListeners.push(({ buttons, wants, travel }) => {
      const pressed = isOn(name, travel)?.toString() ?? null;
      if (item.ariaPressed !== pressed) item.ariaPressed = pressed;
      const free = keys.find((key) => !buttons.game.includes(key) && !(wants.typed && key.length === 1)) ?? '';
      if (item.dataset.key !== free) item.dataset.key = free;
    });
  }
  if (groups.length > 0) addTimeBar(view, groups);
}

/** Whether a control that toggles is on. For the other controls it is undefined. */
function isOn(
  name: string,
  { paused, speed }: Omit<Travel, 'tick' | 'furthest'> = { paused: false, speed: 1 },
): boolean | undefined {
  return { pause: paused, slow: speed < 1, turbo: speed > 1 }[name];
}

function addTimeBar(view: PageView, groups: readonly ControlGroup[]): void {
  const { send, status } = view;
  const rewind = iconButton('rewind', 'rewind');
  whileTouched(rewind, (event) => send({ type: 'control', name: 'rewind', down: event !== undefined }));
  // A click that has no pointer comes from the keyboard, which cannot hold the button.
  rewind.onclick = ({ detail }) => void (detail === 0 && pressControl(view, 'back'));
  const pause = iconButton('pause or play', 'pause', () => pressControl(view, 'pause'));
  const slider = Object.assign(create('input'), { type: 'range', ariaLabel: 'tick' });
  let isDragging = false;
  slider.oninput = () => send({ type: 'seek', tick: slider.valueAsNumber });
  slider.onpointerdown = () => {
    isDragging = true;
  };
  slider.onpointerup = slider.onpointercancel = () => {
    isDragging = false;
    view.focus();
  };
  rewind.hidden = slider.hidden = !groups.includes('rewind');
  pause.hidden = !groups.includes('pause');
  const bar = Object.assign(create('div', 'chip time-bar'), { hidden: true });
  status.replaceWith(bar);
  bar.append(rewind, pause, slider, Object.assign(status, { hidden: false }));

  view.frameListeners.push(({ travel, help }) => {
    const isNeeded = (travel !== undefined || isDragging) && !help;
    // Hiding the element that has the focus would take the focus from the game.
    if (!isNeeded && !bar.hidden && bar.matches(':focus-within')) view.focus();
    setHidden(bar, !isNeeded);
    if (!travel) return;
    pause.className = travel.paused ? 'icon play' : 'icon pause';
    if (!isDragging) Object.assign(slider, { max: travel.furthest, value: travel.tick });
  });
}
