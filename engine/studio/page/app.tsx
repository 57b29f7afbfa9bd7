import type { JSX, TargetedEvent } from 'preact';
import { Find } from './find.js';
import { InspectorPanel } from './inspector.js';
import { Button, type OnDesk } from './parts.js';
import { Plots } from './plots.js';
import { Roll } from './roll.js';
import { TickRows } from './rows.js';
import { Screens } from './screen.js';
import { SHORTCUTS } from './shortcuts.js';
import { Timeline } from './timeline.js';
import { Transport } from './transport.js';

export function App({ desk }: OnDesk): JSX.Element {
  const drop = (event: TargetedEvent<HTMLElement, DragEvent>): void => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) void desk.compareWith(file);
  };
  const { notice } = desk.link;
  return (
    <main class={desk.studio.recording ? 'recording' : ''} onDragOver={(event) => event.preventDefault()} onDrop={drop}>
      <Header desk={desk} />
      <section class="stage">
        <Screens desk={desk} />
        <Transport desk={desk} />
        <Timeline desk={desk} />
        <Plots desk={desk} />
      </section>
      <section class="inputs">
        <Roll desk={desk} />
        <TickRows desk={desk} />
      </section>
      <section class="side">
        <InspectorPanel desk={desk} />
        <Find desk={desk} />
      </section>
      <footer aria-live="polite" class={notice?.isProblem ? 'problem' : ''}>
        {notice?.text ??
          'Drag in the roll to paint a press, and on the timeline to move through the run. ? lists the keys.'}
      </footer>
      {desk.helping && <Help />}
    </main>
  );
}

function Header({ desk }: OnDesk): JSX.Element {
  const { studio, link } = desk;
  const { survey, sheet, edits, ram } = studio;
  return (
    <header>
      <h1>
        rcade <b>studio</b>
      </h1>
      <span class="file" title={link.file}>
        {link.file.replace(/^.*[/\\]/, '')}
      </span>
      {studio.unsaved && <span class="unsaved">unsaved</span>}
      <span class="dim spacer">
        {ram.rom.name}, seed {ram.seed}
      </span>
      {studio.surveyed ? (
        <span class="dim">
          {survey.crash ? 'throws' : 'ends'} on tick {survey.reached}{' '}
          <code id="end-hash">{survey.run.hashes.get(survey.reached)}</code>
        </span>
      ) : (
        <progress aria-label="played through" value={survey.reached} max={sheet.length} />
      )}
      <Button press={() => studio.travel(-1)} disabled={!edits.canUndo} hint="Ctrl+Z">
        Undo
      </Button>
      <Button press={() => studio.travel(1)} disabled={!edits.canRedo} hint="Ctrl+Shift+Z">
        Redo
      </Button>
      <Button press={() => desk.save()} class={studio.unsaved ? 'primary' : ''} hint="Ctrl+S">
        Save
      </Button>
      <Button press={() => Object.assign(desk, { helping: !desk.helping })} label="Keys">
        ?
      </Button>
    </header>
  );
}

const GESTURES = [
  ['drag in a column', 'paint a press, or erase one'],
  ['Shift-drag a press', 'move it'],
  ['drag down the ticks', 'select them'],
  ['drag a selection', 'move those ticks'],
  ['wheel on the timeline', 'zoom, or with Shift pan'],
];

function Help(): JSX.Element {
  const keys = SHORTCUTS.map(({ keys, does }) => [
    keys.length > 4 ? `${keys[0]} to ${keys.at(-1)}` : keys.join(', '),
    does,
  ]);
  return (
    <dl class="help">
      {[...keys, ...GESTURES].map(([how, does]) => (
        <div key={how}>
          <dt>{how}</dt>
          <dd>{does}</dd>
        </div>
      ))}
    </dl>
  );
}
