import { printable } from '../../../common/text.js';
import type { Key } from '../../../inputs/keys.js';
import { cycle, type Entry, MAX_LEVEL, type MenuEvent, type MenuView, type Page, type PageContent } from './page.js';

type Move = 'up' | 'down' | 'left' | 'right' | 'choose' | 'back' | 'close';

/** These are the same in every game, whatever has been rebound, so that a player can always find the way back. */
// biome-ignore format: a table
const MOVES: Readonly<Partial<Record<Key, Move>>> = {
  up: 'up', w: 'up', 'pad-up': 'up', 'wheel-up': 'up',
  down: 'down', s: 'down', 'pad-down': 'down', 'wheel-down': 'down',
  left: 'left', a: 'left', 'pad-left': 'left',
  right: 'right', d: 'right', 'pad-right': 'right',
  enter: 'choose', space: 'choose', 'pad-a': 'choose',
  escape: 'back', backspace: 'back', 'pad-b': 'back',
  'pad-start': 'close', 'pad-select': 'close',
};

/** The engine's menu: a stack of pages, each with a cursor. Every display shows its `view`. */
export class Menu {
  readonly #root: Page;
  readonly #onToggle: (isOpen: boolean) => void;
  readonly #stack: { readonly page: Page; cursor: number }[] = [];

  constructor(root: Page, onToggle: (isOpen: boolean) => void) {
    this.#root = root;
    this.#onToggle = onToggle;
  }

  get isOpen(): boolean {
    return this.#stack.length > 0;
  }

  get view(): MenuView | undefined {
    if (!this.isOpen) return undefined;
    const { title, notes = [], entries, columns = 1, cursor, capture } = this.#read();
    return {
      title: printable(title),
      notes: notes.map(printable),
      entries: entries.map(({ label, value, on, level, key }) => {
        return { label: printable(label), value: value && printable(value), on, level, key };
      }),
      columns,
      cursor,
      captures: capture !== undefined,
    };
  }

  open(): void {
    if (this.isOpen) return;
    this.#stack.push({ page: this.#root, cursor: 0 });
    this.#onToggle(true);
  }

  close(): void {
    this.#leave(this.#stack.length);
  }

  press(key: Key): void {
    if (!this.isOpen) return;
    const { entries, columns = 1, cursor, capture } = this.#read();
    const move = MOVES[key];
    if (capture) {
      this.#leave();
      if (key !== 'escape') capture(key);
    } else if (move === 'up' || move === 'down') {
      this.#point(cycle(cursor, move === 'up' ? -1 : 1, entries.length));
    } else if (move === 'left' || move === 'right') {
      const step = move === 'left' ? -1 : 1;
      const beside = cursor + step * Math.ceil((entries.length - 1) / columns);
      if (columns === 1) adjust(entries[cursor]!, step);
      else if (cursor > 0 && beside > 0 && entries[beside]) this.#point(beside);
    } else if (move === 'back' || move === 'close') {
      this.#leave(move === 'back' ? 1 : this.#stack.length);
    } else {
      this.#choose(move === 'choose' ? cursor : entries.findIndex((entry) => entry.key === key));
    }
  }

  touch({ entry: index, action }: MenuEvent): void {
    const entry = this.isOpen ? this.#read().entries[index] : undefined;
    if (!entry) return;
    this.#point(index);
    if (action === 'choose') this.#choose(index);
    else if (action !== 'point') entry.setLevel?.(action);
  }

  /** The top page, with the entry that leaves it in front of its own. */
  #read(): PageContent & { readonly cursor: number } {
    const { page, cursor } = this.#stack.at(-1)!;
    const content = page();
    const label = this.#stack.length === 1 ? 'resume' : content.asks || content.capture ? 'cancel' : 'back';
    return { ...content, entries: [{ label }, ...content.entries], cursor: Math.min(cursor, content.entries.length) };
  }

  #point(cursor: number): void {
    this.#stack.at(-1)!.cursor = cursor;
  }

  #choose(index: number): void {
    const { act, page, change } = this.#read().entries[index] ?? {};
    if (index === 0) this.#leave();
    if (page) this.#stack.push({ page, cursor: page().asks ? 0 : 1 });
    change?.(1);
    if (act) this.close();
    act?.();
  }

  #leave(pages = 1): void {
    if (this.#stack.splice(-pages).length > 0 && !this.isOpen) this.#onToggle(false);
  }
}

function adjust({ level = 0, setLevel, change, value, on }: Entry, step: 1 | -1): void {
  setLevel?.(Math.max(0, Math.min(MAX_LEVEL, level + step)));
  if (value !== undefined || on !== undefined) change?.(step);
}
