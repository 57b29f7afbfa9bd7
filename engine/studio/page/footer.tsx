import type { JSX } from 'preact';
import type { Editor } from './editor.js';
import { Button, type EditorProps } from './widgets.js';

const HINT = 'Drag in the input roll to paint a press, and on the timeline to move through the run. ? lists the keys.';

export function Footer({ editor }: EditorProps): JSX.Element {
  const { notices, connection, studio, saving } = editor;
  return (
    <footer aria-live="polite">
      <NoticeList notices={notices} connection={connection} />
      {saving && <p>{studio.playedThrough ? 'Saving.' : 'Saving, once the whole run has been played through.'}</p>}
      {!saving && notices.all.length === 0 && <p>{HINT}</p>}
    </footer>
  );
}

export function NoticeList({ notices, connection }: Pick<Editor, 'notices' | 'connection'>): JSX.Element {
  return (
    <>
      {notices.all.map((notice) => (
        <p key={notice} class={notice.isProblem ? 'problem' : ''}>
          {connection.explain(notice.content)}
        </p>
      ))}
      {connection.nextTimeLimit && (
        <p>
          A loop was stopped. If it is only slow:{' '}
          <Button press={() => connection.tryAgain()}>Try again for {connection.nextTimeLimit} s</Button>
        </p>
      )}
    </>
  );
}
