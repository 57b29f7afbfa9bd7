import type { JSX, TargetedEvent } from 'preact';
import { FindPanel } from './find.js';
import { Footer } from './footer.js';
import { InspectorPanel } from './inspector.js';
import { PlaybackBar } from './playback.js';
import { Plots } from './plots.js';
import { Roll } from './roll.js';
import { TickRows } from './rows.js';
import { Screens } from './screen.js';
import { SHORTCUTS } from './shortcuts.js';
import { Timeline } from './timeline.js';
import { Button, type EditorProps } from './widgets.js';

export function App({ editor }: EditorProps): JSX.Element {
  const drop = (event: TargetedEvent<HTMLElement, DragEvent>): void => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) void editor.compareWith(file);
  };
  return (
    <main
      class={editor.studio.recording ? 'recording' : ''}
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
    >
      <Header editor={editor} />
      <DraftOffers editor={editor} />
      <section class="player">
        <Screens editor={editor} />
        <PlaybackBar editor={editor} />
        <Timeline editor={editor} />
        <Plots editor={editor} />
      </section>
      <section class="inputs">
        <Roll editor={editor} />
        <TickRows editor={editor} />
      </section>
      <section class="side">
        <InspectorPanel editor={editor} />
        <FindPanel editor={editor} />
      </section>
      <Footer editor={editor} />
      {editor.showsHelp && <Help />}
    </main>
  );
}

function Header({ editor }: EditorProps): JSX.Element {
  const { studio, connection } = editor;
  const { background, sequence, edits, ram, firstTick } = studio;
  const [crash] = studio.crashes;
  return (
    <header>
      <h1>
        rcade <b>studio</b>
      </h1>
      <span class="file" title={connection.file.path}>
        {connection.file.name.replace(/^.*[/\\]/, '')}
      </span>
      {studio.unsaved && <span class="unsaved">unsaved</span>}
      <span class="dim spacer">
        {ram.rom.name}, seed {ram.seed}
      </span>
      {studio.playedThrough ? (
        <span class={crash ? 'problem' : 'dim'}>
          {crash ? `throws on tick ${crash.tick}` : `ends on tick ${background.reached}`}{' '}
          <code id="end-hash">{background.run.hashes.get(background.reached)}</code>
        </span>
      ) : (
        <progress
          aria-label="played through"
          value={background.reached - firstTick}
          max={sequence.length - firstTick}
        />
      )}
      <Button press={() => editor.undo()} disabled={!edits.canUndo} hint="Ctrl+Z">
        Undo
      </Button>
      <Button press={() => editor.redo()} disabled={!edits.canRedo} hint="Ctrl+Shift+Z">
        Redo
      </Button>
      <Button press={() => editor.save()} class={studio.unsaved ? 'primary' : ''} hint="Ctrl+S">
        Save
      </Button>
      <Button press={() => editor.toggleHelp()} label="Keys">
        ?
      </Button>
    </header>
  );
}

/** The drafts that closed pages and earlier visits have left behind. */
function DraftOffers({ editor }: EditorProps): JSX.Element {
  const { studio, connection, saving } = editor;
  const { drafts } = connection;
  return (
    <div class="drafts">
      {drafts.offers.map((offer) => (
        <div key={offer.id} class="bar draft">
          <span class="spacer" title={offer.name}>
            There is a draft with unsaved edits from{' '}
            {new Date(offer.time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })}.
          </span>
          <Button
            class="primary"
            disabled={saving}
            hint={studio.unsaved ? 'Your present edits are kept as another draft' : undefined}
            press={() => editor.runCommand(() => drafts.restore(offer, studio))}
          >
            Restore
          </Button>
          <Button press={() => drafts.discard(offer, studio)}>Discard</Button>
        </div>
      ))}
    </div>
  );
}

const GESTURES = [
  ['drag in a column', 'paint a press, or erase one'],
  ['Shift-drag a press', 'move the press'],
  ['drag the tick numbers', 'select ticks'],
  ['drag a selection', 'move those ticks'],
  ['wheel on the timeline', 'zoom, or pan with Shift'],
];

function Help(): JSX.Element {
  const keys = SHORTCUTS.map(({ keys, description }) => [
    keys.length > 4 ? `${keys[0]} to ${keys.at(-1)}` : keys.join(', '),
    description,
  ]);
  return (
    <dl class="help">
      {[...keys, ...GESTURES].map(([input, effect]) => (
        <div key={input}>
          <dt>{input}</dt>
          <dd>{effect}</dd>
        </div>
      ))}
    </dl>
  );
}
