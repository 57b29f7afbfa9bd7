import { render } from 'preact';
import { logOncePerTick } from '../../core/logging.js';
import { App } from './app.js';
import { Connection } from './connection.js';
import { Editor } from './editor.js';
import { NoticeList } from './footer.js';
import { Notices } from './notices.js';
import { keepPlaceOverReload } from './remember.js';
import { listenToShortcuts } from './shortcuts.js';

logOncePerTick(console);

const root = document.getElementById('studio')!;
const notices = new Notices();

const connection = new Connection(notices, (studio) => {
  const editor = new Editor(studio, connection, notices);
  notices.onChange = editor.redraw;
  keepPlaceOverReload(editor);
  listenToShortcuts(editor);
  addEventListener('beforeunload', (event) => studio.unsaved && event.preventDefault());
  addEventListener('pagehide', () => connection.drafts.keep(studio));
  // The whole page is rendered from the editor's state, on each frame in which anything has happened.
  const frame = (): void => {
    requestAnimationFrame(frame);
    if (editor.update()) render(<App editor={editor} />, root);
  };
  frame();
});

// Until the studio has opened, the page shows only what is keeping it from opening.
notices.onChange = () =>
  render(
    <div class="opening">
      <NoticeList notices={notices} connection={connection} />
    </div>,
    root,
  );
