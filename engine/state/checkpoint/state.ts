// A run's state as JSON that any host can open, also after the game has been patched.
import { UserError } from '../../../common/errors.js';
import type { Steps } from '../../../common/steps.js';
import type { NamedRoot } from '../inspect/refusal.js';
import type { Changes } from '../modules/program.js';
import { ChangeWriter } from './change-writer.js';
import { type StoredChanges, storedChanges } from './changes.js';
import { joined } from './container.js';
import { demand } from './damage.js';
import type { Graph } from './graph.js';
import { GraphReader, readWhole } from './reader.js';
import { Reading } from './reading.js';
import type { Vocabulary } from './vocabulary.js';
import { Bytes, GraphWriter } from './writer.js';

export interface StoredState {
  readonly graph: Graph;
  /** What each of the ROM's `moduleState` saved. */
  readonly outside: Graph;
  /** The names of the variables that could hold state. */
  readonly variables: readonly string[];
}

export interface OpenedState {
  readonly roots: Readonly<Record<string, unknown>>;
  readonly outside: readonly unknown[];
  /** Whether the roots or the modules may hold a stand-in for something that the code no longer has. */
  readonly hasStandIns: boolean;
  /** What ticks had put in the modules where the code now has no place for it, by its old name. */
  readonly lost: ReadonlyMap<string, unknown>;
  /** The first of those that may live on under another name. */
  readonly missed: string | undefined;
}

export function* writeState(
  { root, ...source }: NamedRoot & { readonly root: { readonly modules: Changes } },
  outside: readonly unknown[],
  vocabulary: Vocabulary,
): Steps<{ state: StoredState; bytes: Uint8Array }> {
  const bytes = new Bytes();
  const whole = { ...root, modules: storedChanges(root.modules, vocabulary) };
  const state = {
    graph: yield* new GraphWriter({ ...source, root: whole }, vocabulary, bytes).write(),
    outside: yield* new GraphWriter({ root: outside, name: 'moduleState' }, vocabulary, bytes).write(),
    variables: variablesOf(vocabulary),
  };
  return { state, bytes: joined(bytes.parts) };
}

/** The modules must be as loading left them. The last step writes into them. */
export function* readState(state: StoredState, bytes: Uint8Array, vocabulary: Vocabulary): Steps<OpenedState> {
  const reading = new Reading(vocabulary, bytes);
  const outside = readWhole(state.outside, reading);
  if (!outside) throw new UserError('what moduleState saved in the checkpoint needs code that the game no longer has.');
  demand(Array.isArray(outside.root), 'moduleState');
  const reader = new GraphReader(state.graph, reading);
  const { modules, ...roots } = (yield* reader.read()) as { modules: StoredChanges };
  const changes = new ChangeWriter(modules, reading);
  reader.finish();
  changes.finish();
  // State that no code uses any more is simply dropped, unless the code has a new variable that it may have moved to.
  const [before, after] = [new Set(state.variables), new Set(variablesOf(vocabulary))];
  const hasNewVariable = [...after].some((name) => !before.has(name));
  const missed = [...changes.lost.keys()].find(
    (name) => hasNewVariable || !before.has(rootOf(name)) || after.has(rootOf(name)),
  );
  return { roots, outside: outside.root, hasStandIns: reading.standIns > 0, lost: changes.lost, missed };
}

function rootOf(name: string): string {
  return name.split(/[.[]/)[0]!;
}

function variablesOf({ program }: Vocabulary): string[] {
  const holders = program.survey.variables.filter(
    ({ variable, initial }) => variable ?? (typeof initial === 'object' && program.initialOf(initial!)),
  );
  return [...new Set(holders.map(({ name }) => name))].sort();
}
