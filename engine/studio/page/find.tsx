import type { JSX } from 'preact';
import type { Difference } from '../../state/inspect/index.js';
import type { Comparison } from '../model/comparison.js';
import { differencesBetween } from '../model/tree.js';
import { Button, type EditorProps } from './widgets.js';

const MAX_DIFFERENCES = 40;

export function FindPanel({ editor }: EditorProps): JSX.Element {
  const { studio } = editor;
  const { comparison } = studio;
  const pick = (): void => {
    const picker = Object.assign(document.createElement('input'), { type: 'file', accept: '.csv' });
    picker.onchange = () => picker.files?.[0] && editor.compareWith(picker.files[0]);
    picker.click();
  };
  return (
    <div class="find">
      <div class="bar">
        <h2 class="spacer">Find</h2>
        {comparison ? (
          <Button press={() => studio.stopComparing()}>Stop comparing</Button>
        ) : (
          <Button press={pick} hint="Or drop a replay on the page">
            Compare…
          </Button>
        )}
      </div>
      {studio.notes.map((note) => (
        <p key={note} class="note">
          {note.text} <span class="dim">Go to</span> <TickLink editor={editor} tick={note.tick} />.
        </p>
      ))}
      <HashRows editor={editor} />
      <Crashes editor={editor} />
      {comparison && <ComparisonResult editor={editor} comparison={comparison} />}
      {comparison && <Differences editor={editor} comparison={comparison} />}
    </div>
  );
}

function TickLink({
  editor,
  tick,
  shown = tick,
}: EditorProps & { readonly tick: number; readonly shown?: number }): JSX.Element {
  return (
    <Button class="link" press={() => editor.seek(tick)}>
      tick {shown}
    </Button>
  );
}

function HashRows({ editor }: EditorProps): JSX.Element {
  const { background, sequence, saved, unsaved } = editor.studio;
  const { matched, mismatch } = background.checkHashes(sequence.length);
  if (!mismatch) {
    const { size } = saved.hashes;
    return (
      <p id="hash-rows">
        {size === 0 ? 'The file has no hash rows.' : `${matched} of the file's ${size} hash rows match.`}
      </p>
    );
  }
  const { firstBad, lastGood, expected, actual } = mismatch;
  return (
    <p id="hash-rows" class={unsaved ? '' : 'problem'}>
      {unsaved ? 'With the edits, the' : 'The'} first failing hash row is on{' '}
      <TickLink editor={editor} tick={firstBad} />. The file has <code>{expected}</code>, and the run{' '}
      {actual ? 'gives ' : 'stops before that tick'}
      {actual && <code>{actual}</code>}.{' '}
      {lastGood !== null && (
        <>
          The last good row is on <TickLink editor={editor} tick={lastGood} />.
        </>
      )}
    </p>
  );
}

function Crashes({ editor }: EditorProps): JSX.Element {
  const { crashes, playedThrough, fullyChecked, drawCheck } = editor.studio;
  return (
    <div id="crashes">
      {crashes.map((crash) => (
        <p key={crash} class="problem" title={editor.connection.explain(crash)}>
          The cartridge throws {crash.phase === 'draw' && 'in draw '}on{' '}
          <TickLink editor={editor} tick={crash.replayLength} shown={crash.tick} />.
        </p>
      ))}
      {playedThrough && !fullyChecked && <p class="dim">Checking that every tick draws: tick {drawCheck.nextTick}.</p>}
    </div>
  );
}

interface ComparisonProps extends EditorProps {
  readonly comparison: Comparison;
}

function ComparisonResult({ editor, comparison }: ComparisonProps): JSX.Element {
  const { name, firstTick, objectsTick, searching, reached, crash } = comparison;
  const progress = searching ? `Searching, on tick ${reached}.` : crash ? editor.connection.explain(crash) : undefined;
  if (!comparison.sharesTicksWith(editor.studio.sequence)) {
    return (
      <p id="verdict">
        {name} has no tick in common with this run. Its nearest is tick {comparison.machine.ram.ticks}.
      </p>
    );
  }
  if (firstTick === undefined) {
    const hashTick = progress ? undefined : comparison.firstDifferentHash(editor.studio.saved.hashes);
    return (
      <p id="verdict">
        {progress ?? `${name} plays the same, through tick ${reached}.`}{' '}
        {!progress && <Lengths editor={editor} comparison={comparison} />}
        {hashTick !== undefined && (
          <>
            But the two files' hash rows differ from <TickLink editor={editor} tick={hashTick} />.
          </>
        )}
      </p>
    );
  }
  return (
    <p id="verdict">
      {name} first differs on <TickLink editor={editor} tick={firstTick} />.{' '}
      {objectsTick === undefined && (progress ?? 'The objects and variables never differ.')}
      {objectsTick !== undefined && objectsTick !== firstTick && (
        <>
          The objects or variables first differ on <TickLink editor={editor} tick={objectsTick} />.
        </>
      )}{' '}
      {!searching &&
        editor.studio.sequence.length !== comparison.replay.ticks &&
        `It ends on tick ${comparison.replay.ticks}, and this run on tick ${editor.studio.sequence.length}.`}
    </p>
  );
}

/** For two runs that play the same until one of them stops. */
function Lengths({ editor, comparison }: ComparisonProps): JSX.Element | null {
  const [ours, theirs] = [editor.studio.sequence.length, comparison.replay.ticks];
  if (ours === theirs) return null;
  if (comparison.reached < Math.min(ours, theirs)) return <>The game ends there in both. </>;
  if (ours < theirs) return <>This run ends there, and the other goes on to tick {theirs}. </>;
  return (
    <>
      It ends there, and this run goes on to <TickLink editor={editor} tick={ours} />.{' '}
    </>
  );
}

function Differences({ editor, comparison }: ComparisonProps): JSX.Element | null {
  const { machine, sequence } = editor.studio;
  const { ticks } = machine.ram;
  const isBefore = ticks < comparison.sharedFrom && comparison.sharesTicksWith(sequence);
  if (isBefore || comparison.machine.ram.ticks !== comparison.tickBeside(ticks, sequence)) return null;
  const found: Difference[] = [];
  for (const difference of differencesBetween(machine, comparison.machine)) {
    if (found.push(difference) === MAX_DIFFERENCES) break;
  }
  return (
    <ul id="differences">
      {found.map(({ path, first, second }) => (
        <li key={path}>
          <code>{path}</code> <span class="dim">is</span> {first} <span class="dim">here,</span> {second}{' '}
          <span class="dim">there</span>
        </li>
      ))}
    </ul>
  );
}
