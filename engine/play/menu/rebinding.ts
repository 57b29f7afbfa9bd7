import { type Binding, bindingsOfPad, isKey, type Key } from '../../../inputs/keys.js';
import type { Changes, Preferences } from './preferences.js';

/** The two kinds of button that can be rebound. The mouse's stay as they are. */
export type Kind = 'key' | 'pad';

/** The bindings that a game comes with. */
export interface Layout {
  readonly bindings: readonly Binding[];
  readonly actions: readonly string[];
  readonly players: number;
}

export type Slot = Omit<Binding, 'key'>;

export function kindOf(key: Key): Kind | 'mouse' {
  return key.startsWith('pad-') ? 'pad' : /^(mouse|wheel)-/.test(key) ? 'mouse' : 'key';
}

/** The game's bindings with the player's own. */
export function rebound(layout: Layout, preferences: Preferences): readonly Binding[] {
  return withButtons(layout, [...chosenOf('key', layout, preferences), ...chosenOf('pad', layout, preferences)]);
}

/** Each chosen button replaces its action's others of that kind. */
export function withButtons(layout: Layout, chosen: readonly Binding[]): readonly Binding[] {
  if (chosen.length === 0) return layout.bindings;
  const isReplaced = (old: Binding): boolean =>
    chosen.some((it) => clash(it, old) || (sameSlot(it, old) && kindOf(it.key) === kindOf(old.key)));
  // A pad that stands in for the keyboard, or shares another seat's map, must not change along with it.
  const pads = seatsOf(layout).flatMap((player) => bindingsOfPad(layout.bindings, player));
  const others = layout.bindings.filter(({ key }) => kindOf(key) !== 'pad');
  return [...chosen, ...[...others, ...pads].filter((old) => !isReplaced(old))];
}

/** The buttons of one kind that press an action. */
export function buttonsOf(bindings: readonly Binding[], kind: Kind | 'mouse', slot: Slot): Key[] {
  const all = kind === 'pad' ? bindingsOfPad(bindings, slot.player) : bindings;
  return all.filter((it) => sameSlot(it, slot) && kindOf(it.key) === kind).map(({ key }) => key);
}

/** Gives an action a button. If that takes another action's only button, the two swap. */
export function bind(layout: Layout, preferences: Preferences, kind: Kind, wanted: Binding): void {
  preferences.reload();
  const bindings = rebound(layout, preferences);
  const [freed] = buttonsOf(bindings, kind, wanted);
  const losers = slotsOf(layout).filter((slot) => {
    const buttons = buttonsOf(bindings, kind, slot);
    return buttons.length === 1 && clash(wanted, { ...slot, key: buttons[0]! });
  });
  preferences.set({ ...changesFor(kind, losers, freed), ...changesFor(kind, [wanted], wanted.key) });
}

export function resetBindings(layout: Layout, preferences: Preferences, kind: Kind): void {
  preferences.set(changesFor(kind, slotsOf(layout), undefined));
}

function chosenOf(kind: Kind, layout: Layout, preferences: Preferences): Binding[] {
  return slotsOf(layout).flatMap((slot) => {
    const key = preferences.get(nameOf(kind, slot));
    return typeof key === 'string' && isKey(key) && kindOf(key) === kind ? [{ ...slot, key }] : [];
  });
}

function changesFor(kind: Kind, slots: readonly Slot[], key: Key | undefined): Changes {
  return Object.fromEntries(slots.map((slot) => [nameOf(kind, slot), key]));
}

function nameOf(kind: Kind, { player, action }: Slot): string {
  return `${kind} ${player} ${action}`;
}

function seatsOf({ players }: Layout): number[] {
  return Array.from({ length: players }, (_, index) => index + 1);
}

function slotsOf(layout: Layout): Slot[] {
  return seatsOf(layout).flatMap((player) => layout.actions.map((action) => ({ player, action })));
}

function sameSlot(a: Slot, b: Slot): boolean {
  return a.player === b.player && a.action === b.action;
}

/** The players share one keyboard, but each has a pad of their own. */
function clash(a: Binding, b: Binding): boolean {
  return a.key === b.key && (kindOf(a.key) === 'key' || a.player === b.player);
}
