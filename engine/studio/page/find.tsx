import type { JSX } from 'preact';
import type { Difference } from '../../snapshot/outline.js';
import type { Comparison } from '../model/comparison.js';
import { differences, treeOf } from '../model/tree.js';
import { Button, type OnDesk } from './parts.js';

const MAX_DIFFERENCES = 40;

export function Find({ desk }: OnDesk): JSX.Element {
  const { studio, link } = desk;
  const { comparison, survey } = studio;
  const pick = (): void => {
    const picker = Object.assign(document.createElement('input'), { type: 'file', accept: '.csv' });
    picker.onchange = () => picker.files?.[0] && desk.compareWith(picker.files[0]);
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
      <HashRows desk={desk} />
      {survey.crash && (
        <p class="problem" title={link.explain(survey.crash)}>
          The cartridge throws on <Jump desk={desk} tick={survey.crash.replayLength} shown={survey.crash.tick} />.
        </p>
      )}
      {comparison && <Verdict desk={desk} comparison={comparison} />}
      {comparison && <Differences desk={desk} comparison={comparison} />}
    </div>
  );
}

function Jump({ desk, tick, shown = tick }: OnDesk & { readonly tick: number; readonly shown?: number }): JSX.Element {
  return (
    <Button class="link" press={() => desk.seek(tick)}>
      tick {shown}
    </Button>
  );
}

function HashRows({ desk }: OnDesk): JSX.Element {
  const { survey, sheet, saved, unsaved } = desk.studio;
  const { matched, lastGood, firstBad } = survey.checkHashes(sheet.length);
  if (firstBad === undefined) {
    const { size } = saved.hashes;
    return (
      <p id="hash-rows">
        {size === 0 ? 'The file has no hash rows.' : `${matched} of the file's ${size} hash rows match.`}
      </p>
    );
  }
  return (
    <p id="hash-rows" class={unsaved ? '' : 'problem'}>
      {unsaved ? 'With the edits, the' : 'The'} first failing hash row is on <Jump desk={desk} tick={firstBad} />.{' '}
      {lastGood !== undefined && (
        <>
          The last good one is on <Jump desk={desk} tick={lastGood} />.
        </>
      )}
    </p>
  );
}

interface OnComparison extends OnDesk {
  readonly comparison: Comparison;
}

function Verdict({ desk, comparison }: OnComparison): JSX.Element {
  const { name, firstTick, objectsTick, searching, reached, crash } = comparison;
  const rest = searching ? `Searching, on tick ${reached}.` : crash ? desk.link.explain(crash) : undefined;
  if (firstTick === undefined) {
    const unlike = rest ? undefined : comparison.firstUnlikeHash(desk.studio.saved.hashes);
    return (
      <p id="verdict">
        {rest ?? `${name} plays the same, through tick ${reached}.`}{' '}
        {unlike !== undefined && (
          <>
            But the two files' hash rows differ from <Jump desk={desk} tick={unlike} />.
          </>
        )}
      </p>
    );
  }
  return (
    <p id="verdict">
      {name} first differs on <Jump desk={desk} tick={firstTick} />.{' '}
      {objectsTick === undefined && (rest ?? 'The objects never do.')}
      {objectsTick !== undefined && objectsTick !== firstTick && (
        <>
          The objects do on <Jump desk={desk} tick={objectsTick} />.
        </>
      )}
    </p>
  );
}

function Differences({ desk, comparison }: OnComparison): JSX.Element | null {
  const { machine } = desk.studio;
  if (comparison.machine.ram.ticks !== machine.ram.ticks) return null;
  const found: Difference[] = [];
  for (const difference of differences(treeOf(machine), treeOf(comparison.machine))) {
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
