import type { Sheet } from './sheet.js';

/** Sheets share their rows, so a step costs 8 bytes a row. The oldest steps go once all of them list this many. */
const MAX_ROWS = 20_000_000;

/** The sheet as it is, as it was, and as it was before an undo. */
export class UndoStack {
  #sheets: Sheet[];
  #index = 0;
  /** An edit that is still being made, such as a drag. */
  #preview: Sheet | undefined;

  constructor(first: Sheet) {
    this.#sheets = [first];
  }

  get current(): Sheet {
    return this.#preview ?? this.#settled;
  }

  /** Without the edit that is being made. */
  get #settled(): Sheet {
    return this.#sheets[this.#index]!;
  }

  get canUndo(): boolean {
    return this.#index > 0;
  }

  get canRedo(): boolean {
    return this.#index < this.#sheets.length - 1;
  }

  preview(sheet: Sheet): void {
    this.#preview = sheet;
  }

  /** Makes the preview one step. */
  commit(): void {
    const sheet = this.current;
    this.#preview = undefined;
    if (sheet.rows === this.#settled.rows && sheet.length === this.#settled.length) return;
    const room = Math.max(1, Math.floor(MAX_ROWS / (sheet.rows.length + 1)));
    this.#sheets = [...this.#sheets.slice(0, this.#index + 1).slice(-room), sheet];
    this.#index = this.#sheets.length - 1;
  }

  move(by: 1 | -1): void {
    this.#preview = undefined;
    if (by < 0 ? this.canUndo : this.canRedo) this.#index += by;
  }
}
