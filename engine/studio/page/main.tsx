import { render } from 'preact';
import { element } from '../../hosts/web/dom.js';
import { App } from './app.js';
import { Desk } from './desk.js';
import { Link } from './link.js';
import { listenToShortcuts } from './shortcuts.js';

const link = new Link((studio) => {
  const desk = new Desk(studio, link);
  listenToShortcuts(desk);
  addEventListener('beforeunload', (event) => studio.unsaved && event.preventDefault());
  // The page is drawn from the desk on each frame in which anything has happened.
  const frame = (): void => {
    requestAnimationFrame(frame);
    if (desk.update()) render(<App desk={desk} />, element('#studio'));
  };
  frame();
});

link.onChange = () => render(<p class="opening">{link.notice?.text}</p>, element('#studio'));
