import { catchUserError } from '../../common/errors.js';
import { type Binding, type Key, rebind } from '../../inputs/keys.js';
import type { Volume } from '../audio/options.js';
import type { AnyROM } from '../core/rom.js';
import type { OptionValues } from '../render/options.js';
import { type BasicActions, type Control, type ControlGroup, FULLSCREEN, MENU, QUIT } from './dispatcher.js';
import type { DeviceEvent } from './display.js';
import type { HostServices } from './game-session.js';
import type { InputMapper } from './input-mapper.js';
import { Menu } from './menu/menu.js';
import { type OptionsTarget, optionsPage, optionValues } from './menu/options-page.js';
import { type Entry, MAX_LEVEL, type MenuView, type PageContent } from './menu/page.js';
import { Preferences } from './menu/preferences.js';
import { progressPage, progressWarnings, STORAGE_WILL_NOT_LAST } from './menu/progress-page.js';
import { type Layout, rebound, withButtons } from './menu/rebinding.js';
import { MenuGate } from './menu-gate.js';
import type { Keeper } from './progress/keeper.js';

/** What the menu needs from the session that it belongs to. */
export interface MenuOwner<Target> {
  readonly target: Target;
  readonly controls: readonly Control<Target>[];
  readonly groups: readonly ControlGroup[];
  readonly mapper: InputMapper;
  readonly keeper: Keeper | undefined;
  /** The bindings from the command line, which win over all others. */
  readonly keys: readonly Binding[] | undefined;
  rom(): AnyROM;
  /** Hears the events that are not for the menu. */
  hear(event: DeviceEvent): void;
  beep(volume: number): void;
  onToggle?(isOpen: boolean): void;
}

/**
 * The menu of one session, and the player's preferences as they apply to its game.
 * To add an entry, give a control a `label`, or return one from the host's `menuEntries`.
 */
export class SessionMenu<Target extends BasicActions = BasicActions> implements OptionsTarget {
  readonly preferences: Preferences;
  readonly #owner: MenuOwner<Target>;
  readonly #host: HostServices;
  readonly #menu = new Menu(
    () => this.#mainPage(),
    (isOpen) => this.#onToggle(isOpen),
  );
  readonly #gate: MenuGate;
  readonly #notify = (message: string): void => this.#owner.target.notify(message);
  /** A page that offers no options ignores any that are stored, since its player could not change them back. */
  readonly #inForce: Preferences;
  /** The revision of the preferences that is in force. */
  #applied: number | undefined;
  /** The player's values for the game's own options. It is a new object whenever a preference has changed. */
  options: OptionValues = {};

  constructor(host: HostServices, owner: MenuOwner<Target>) {
    this.#owner = owner;
    this.#host = host;
    this.preferences = host.preferences ?? new Preferences();
    this.#inForce = owner.groups.includes('options') ? this.preferences : new Preferences();
    this.#gate = new MenuGate(this.#menu, owner.hear, host.now);
    const progress = this.#keeper?.progress;
    if (progress?.store?.lasts === false) progress.announce(STORAGE_WILL_NOT_LAST);
    this.#apply();
  }

  get view(): MenuView | undefined {
    return this.#menu.view;
  }

  get rom(): AnyROM {
    return this.#owner.rom();
  }

  /** Online a machine has one seat, so every key map controls that seat. */
  get layout(): Layout {
    const { bindings, actions } = this.rom;
    const { players } = this.#owner.mapper.keyboard;
    const own = { bindings: this.#seated(bindings), actions, players };
    return { ...own, bindings: withButtons(own, this.#seated(this.#host.defaultKeys ?? [])) };
  }

  get bindings(): readonly Binding[] {
    return this.#owner.mapper.keyboard.bindings;
  }

  /** The factors for the mixer. They are squares, so that the steps of a slider sound even. */
  get volume(): Volume {
    const isMuted = this.preferences.muted && this.#owner.groups.length > 0;
    const factorOf = (name: keyof Volume): number => (isMuted ? 0 : (this.#inForce.levelOf(name) / MAX_LEVEL) ** 2);
    return { sounds: factorOf('sounds'), music: factorOf('music') };
  }

  open(): void {
    this.#menu.open();
  }

  hear(event: DeviceEvent): void {
    this.#owner.mapper.noteDevice(event);
    catchUserError(() => this.#gate.hear(event), this.#notify);
    this.#apply();
  }

  /** Call it on every turn. */
  update(): void {
    if (this.#gate.isAskedFor && this.#owner.controls.includes(MENU)) this.open();
    this.#apply();
  }

  /** Call it when the mapper has been given the cartridge's own bindings again. */
  rebind(): void {
    this.#applied = undefined;
    this.#apply();
  }

  preview(name: keyof Volume): void {
    this.#owner.beep(this.volume[name]);
  }

  /** It is undefined if the menu has nothing to offer about progress. */
  get #keeper(): Keeper | undefined {
    const { keeper, groups } = this.#owner;
    return keeper?.progress.isUsed && groups.length > 0 ? keeper : undefined;
  }

  #seated(bindings: readonly Binding[]): Binding[] {
    const { players } = this.#owner.mapper.keyboard;
    return bindings.map((binding) => ({ ...binding, player: Math.min(binding.player, players) }));
  }

  #apply(): void {
    const { rom, preferences } = this;
    if (this.#applied === preferences.revision) return;
    this.#applied = preferences.revision;
    const { mapper, keys = [] } = this.#owner;
    const { layout } = this;
    const withFlags = (bindings: readonly Binding[]): Binding[] => this.#seated(rebind({ ...rom, bindings }, keys));
    mapper.keyboard.bindings = withFlags(rebound(layout, this.#inForce));
    mapper.keyboard.touchBindings = withFlags(this.#seated(rom.bindings));
    this.options = optionValues(rom.options, this.#inForce);
  }

  #onToggle(isOpen: boolean): void {
    if (isOpen) {
      this.#gate.releaseAll();
      this.preferences.reload();
      if (this.#owner.target.helping) this.#owner.target.toggleHelp();
    }
    this.#owner.onToggle?.(isOpen);
  }

  #mainPage(): PageContent {
    const { preferences, rom } = this;
    const { controls, groups } = this.#owner;
    const keeper = this.#keeper;
    const offered = controls.filter((it) => it.label && (it !== FULLSCREEN || this.#host.hasFullscreen?.()));
    const mute = { label: 'mute', on: preferences.muted, change: () => preferences.set({ muted: !preferences.muted }) };
    const entries = [
      ...(groups.includes('options') ? [{ label: 'options', page: optionsPage(this) }] : []),
      ...(groups.length > 0 && Object.keys(rom.sounds).length > 0 ? [mute] : []),
      ...(keeper ? [this.#progressEntry(keeper)] : []),
      ...offered.filter((control) => control !== QUIT).map((control) => this.#entryOf(control)),
      ...(this.#host.menuEntries?.() ?? []),
      ...(offered.includes(QUIT) ? [this.#entryOf(QUIT)] : []),
    ];
    return { title: rom.title, notes: keeper && progressWarnings(keeper), entries, columns: 2 };
  }

  #progressEntry(keeper: Keeper): Entry {
    const files = this.#host.fileExchange?.();
    return { label: 'progress', page: progressPage({ game: this.rom.name, keeper, files, notify: this.#notify }) };
  }

  #entryOf({ label, keys, press, isOn }: Control<Target>): Entry {
    const { target, mapper } = this.#owner;
    const isFree = (key: Key): boolean => !mapper.isTaken(key);
    return { label: label!, key: keys.find(isFree), on: isOn?.(target), act: () => press(target) };
  }
}
