import { inWords } from '../../../common/text.js';
import type { Volume } from '../../audio/options.js';
import { choicesOf, type GameOptions, type OptionValues, resolveOptions } from '../../render/options.js';
import { cycle, type Entry, type Page } from './page.js';
import type { Preferences } from './preferences.js';
import { bind, buttonsOf, type Kind, kindOf, type Layout, resetBindings, type Slot } from './rebinding.js';

/** What the options are for. Each member is read afresh, since a reload may replace the cartridge. */
export interface OptionsTarget {
  readonly preferences: Preferences;
  readonly rom: { readonly options: GameOptions; readonly sounds: object };
  readonly layout: Layout;
  /** The bindings that are in force. */
  readonly bindings: Layout['bindings'];
  /** Lets the player hear how loud the sounds or the music are now. */
  preview(name: keyof Volume): void;
}

const WORDS = {
  key: { title: 'keys', button: 'a key' },
  pad: { title: 'pad buttons', button: 'a button on the pad' },
} as const;

/** The player's value for each of the game's options. A stored one that the game no longer offers gives the default. */
export function optionValues(options: GameOptions, preferences: Preferences): OptionValues {
  const stored = Object.keys(options).map((name) => [name, preferences.get(`option ${name}`)]);
  return resolveOptions(options, Object.fromEntries(stored));
}

export function optionsPage(target: OptionsTarget): Page {
  return () => {
    const { preferences, rom } = target;
    const volumes = Object.keys(rom.sounds).length > 0 ? (['music', 'sounds'] as const) : [];
    const kinds = target.layout.actions.length > 0 ? (['key', 'pad'] as const) : [];
    return {
      title: 'options',
      notes: preferences.problem ? [preferences.problem] : [],
      entries: [
        ...volumes.map((name) => volumeEntry(target, name)),
        ...gameEntries(rom.options, preferences),
        ...kinds.map((kind) => ({ label: WORDS[kind].title, page: bindingsPage(target, kind) })),
      ],
    };
  };
}

function volumeEntry(target: OptionsTarget, name: keyof Volume): Entry {
  const { preferences } = target;
  return {
    label: name,
    level: preferences.levelOf(name),
    setLevel(level) {
      // Whoever moves a slider wants to hear the result.
      preferences.set({ [name]: level, muted: undefined });
      target.preview(name);
    },
  };
}

function gameEntries(options: GameOptions, preferences: Preferences): Entry[] {
  return Object.entries(optionValues(options, preferences)).map(([name, value]) => {
    const choices = choicesOf(options[name]!);
    return {
      label: inWords(name),
      ...(typeof value === 'boolean' ? { on: value } : { value }),
      change: (step) =>
        preferences.set({ [`option ${name}`]: choices[cycle(choices.indexOf(value), step, choices.length)] }),
    };
  });
}

function bindingsPage(target: OptionsTarget, kind: Kind): Page {
  let seat = 0;
  return () => {
    const { layout, preferences, bindings } = target;
    const player = (seat % layout.players) + 1;
    const changeSeat = (step: number): void => {
      seat = cycle(seat, step, layout.players);
    };
    return {
      title: WORDS[kind].title,
      entries: [
        ...(layout.players > 1 ? [{ label: 'player', value: `${player}`, change: changeSeat }] : []),
        ...layout.actions.map((action) => ({
          label: inWords(action),
          value: describeButtons(bindings, kind, { player, action }),
          page: capturePage(target, kind, { player, action }),
        })),
        { label: 'reset to the defaults', change: () => resetBindings(layout, preferences, kind) },
      ],
    };
  };
}

function describeButtons(bindings: Layout['bindings'], kind: Kind, slot: Slot): string {
  const mouse = kind === 'key' ? buttonsOf(bindings, 'mouse', slot) : [];
  return [...buttonsOf(bindings, kind, slot), ...mouse].join(' ').replaceAll('pad-', '') || 'none';
}

/** A button of the other kind cancels, so that a player who has only a pad is not stuck on a page that wants a key. */
function capturePage(target: OptionsTarget, kind: Kind, slot: Slot): Page {
  return () => ({
    title: inWords(slot.action),
    notes: [`Press ${WORDS[kind].button} for this action.`],
    entries: [],
    capture: (key) => kindOf(key) === kind && bind(target.layout, target.preferences, kind, { ...slot, key }),
  });
}
