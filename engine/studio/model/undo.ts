import type { InputSequence } from './sequence.js';

/** Sequences share their row objects, so a step costs 8 bytes a row. Past this many rows in all, the oldest steps are dropped. */
const MAX_ROWS = 20_000_000;

/** The current input sequence, with the earlier ones for undo and the undone ones for redo. */
export class UndoStack {
  #sequences: InputSequence[];
  #index = 0;
  /** An edit that is still being made, such as a drag. */
  #preview: InputSequence | undefined;

  constructor(first: InputSequence) {
    this.#sequences = [first];
  }

  get current(): InputSequence {
    return this.#preview ?? this.committed;
  }

  /** The sequence without the edit that is still being made. */
  get committed(): InputSequence {
    return this.#sequences[this.#index]!;
  }

  get canUndo(): boolean {
    return this.#index > 0;
  }

  get canRedo(): boolean {
    return this.#index < this.#sequences.length - 1;
  }

  preview(sequence: InputSequence): void {
    this.#preview = sequence;
  }

  /** Turns the preview into one step that can be undone. */
  commit(): void {
    const sequence = this.current;
    this.#preview = undefined;
    if (sequence.rows === this.committed.rows && sequence.length === this.committed.length) return;
    const maxSteps = Math.max(1, Math.floor(MAX_ROWS / (sequence.rows.length + 1)));
    this.#sequences = [...this.#sequences.slice(0, this.#index + 1).slice(-maxSteps), sequence];
    this.#index = this.#sequences.length - 1;
  }

  undo(): void {
    this.#preview = undefined;
    if (this.canUndo) this.#index--;
  }

  redo(): void {
    this.#preview = undefined;
    if (this.canRedo) this.#index++;
  }
}
