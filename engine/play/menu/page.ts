import type { Key } from '../../../inputs/keys.js';

/** The highest level of a slider. The lowest is 0. */
export const MAX_LEVEL = 10;

/** What a display shows of one entry. */
export interface EntryView {
  readonly label: string;
  /** The present choice, such as `English` or `space`. */
  readonly value?: string;
  /** Set for a switch. */
  readonly on?: boolean;
  /** Set for a slider. */
  readonly level?: number;
  /** A key that does the same, with or without the menu. */
  readonly key?: Key;
}

/** One line of the menu. It has one of these four methods. */
export interface Entry extends EntryView {
  /** Is called once the menu has closed. It may throw a UserError, which the player is shown. */
  act?(): void;
  /** The page that the entry leads to. */
  readonly page?: Page;
  /** Moves to the next or the previous choice. The menu stays open. */
  change?(step: 1 | -1): void;
  setLevel?(level: number): void;
}

export interface PageContent {
  readonly title: string;
  /** Sentences that go above the entries. */
  readonly notes?: readonly string[];
  readonly entries: readonly Entry[];
  /** Default: 1. The entries fill one column after the other. */
  readonly columns?: number;
  /** The page asks before something is lost, so the cursor starts on "cancel". */
  readonly asks?: boolean;
  /** If it is set, the page gives it the next key or pad button, except Escape, and then goes back. */
  capture?(key: Key): void;
}

/** A page is called whenever it is shown or used, so its content is never out of date. */
export type Page = () => PageContent;

/** The open page, as plain data for a display. Its text is safe to print. */
export interface MenuView {
  readonly title: string;
  readonly notes: readonly string[];
  /** The first one leaves the page, and is not in any column. */
  readonly entries: readonly EntryView[];
  readonly columns: number;
  /** An index into `entries`. */
  readonly cursor: number;
  /** The page waits for any key, so a display must pass on even those that it would leave to the system. */
  readonly captures: boolean;
}

/** What a mouse or a finger does to an entry: it points at it, chooses it, or sets its slider to a level. */
export interface MenuEvent {
  readonly type: 'menu';
  readonly entry: number;
  readonly action: 'point' | 'choose' | number;
}

/** A page that asks before it does something that cannot be undone. */
export function confirmation(question: string, note: string, answer: string, act: () => void): Page {
  return () => ({ title: question, notes: [note], entries: [{ label: answer, act }], asks: true });
}

/** The item that is `step` places on from this one, going round at the ends. */
export function cycle(index: number, step: number, count: number): number {
  return (index + step + count) % count;
}
