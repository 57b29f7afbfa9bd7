import type { ControlGroup } from '../../play/dispatcher.js';
import { create, iconButton, setHidden, whileTouched } from './dom.js';
import type { PageView } from './view.js';

/** Adds the bar that shows the tick during time travel. */
export function addTimeBar(view: PageView, groups: readonly ControlGroup[]): void {
  const { send, status } = view;
  const rewind = iconButton('rewind', 'rewind');
  whileTouched(rewind, (event) => send({ type: 'control', name: 'rewind', down: event !== undefined }));
  // A click that has no pointer comes from the keyboard, which cannot hold the button.
  rewind.onclick = ({ detail }) => void (detail === 0 && view.pressControl('back'));
  const pause = iconButton('pause or play', 'pause', () => view.pressControl('pause'));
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
    if (!isDragging) Object.assign(slider, { min: travel.firstTick, max: travel.furthest, value: travel.tick });
  });
}
