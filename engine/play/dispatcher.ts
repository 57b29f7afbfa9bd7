import { quote, suggest, UserError } from '../../common/errors.js';
import type { Key } from '../../inputs/keys.js';
import type { DeviceEvent } from './display.js';
import type { HostServices } from './game-session.js';

/** What every session can do, online or not. */
export interface BasicActions {
  readonly helping: boolean;
  toggleHelp(): void;
  openMenu(): void;
  fullscreen(): void;
  quit(): void;
  notify(message: string): void;
}

/** The groups of controls that a page can offer or leave out. */
// biome-ignore format: one line
export const CONTROL_GROUPS = ['pause', 'rewind', 'speed', 'savestates', 'replays', 'screenshot', 'fullscreen', 'options'] as const;
export type ControlGroup = (typeof CONTROL_GROUPS)[number];

/** The controls that a player gets. */
export type Controls = 'all' | 'none' | readonly ControlGroup[];

/** Checks a user's choice of controls, which may be a list or a text such as `pause,rewind`. */
export function groupsOf(controls: string | readonly string[]): readonly ControlGroup[] {
  const names = Array.isArray(controls)
    ? controls
    : String(controls)
        .trim()
        .split(/[\s,]+/);
  if (`${names}` === 'all') return CONTROL_GROUPS;
  if (`${names}` === 'none') return [];
  const unknown = names.find((name) => !CONTROL_GROUPS.includes(name as ControlGroup));
  if (unknown === undefined) return names as ControlGroup[];
  if (unknown === 'all' || unknown === 'none')
    throw new UserError(`"${unknown}" cannot be listed with other controls.`);
  throw new UserError(`there is no control ${quote(unknown)}. ${suggest(unknown, [...CONTROL_GROUPS, 'all', 'none'])}`);
}

/** One of the engine's own controls, such as pause. */
export interface Control<Target = never> {
  /** Set for those that a button on a page can press. */
  readonly name?: string;
  readonly help: string;
  /** Set for those that the menu offers. */
  readonly label?: string;
  /** The control is offered only if all of these groups are. */
  readonly groups?: readonly ControlGroup[];
  /** Each of these works, unless the game uses it. */
  readonly keys: readonly Key[];
  press(target: Target): void;
  release?(target: Target): void;
  /** For a control that toggles, whether it is on. */
  isOn?(target: Target): boolean;
}

export const MENU: Control<BasicActions> = {
  name: 'menu',
  help: 'menu',
  keys: ['escape', 'pad-start', 'pad-select'],
  press: (it) => it.openMenu(),
};
export const HELP: Control<BasicActions> = {
  name: 'help',
  help: 'help',
  label: 'help',
  keys: ['f1', 'h', '/'],
  press: (it) => it.toggleHelp(),
};
export const FULLSCREEN: Control<BasicActions> = {
  name: 'fullscreen',
  help: 'fullscreen',
  label: 'fullscreen',
  groups: ['fullscreen'],
  keys: ['f11'],
  press: (it) => it.fullscreen(),
};
export const QUIT: Control<BasicActions> = {
  help: 'quit',
  label: 'quit',
  keys: ['q'],
  press: (it) => it.quit(),
};

export interface Offer {
  /** The groups of controls that the player may use. Default: all. */
  readonly controls?: readonly ControlGroup[];
  /** There is nothing to quit to, as on a web page. */
  readonly cannotQuit?: boolean;
}

/** The controls that are offered. With no group at all there is no help, and a menu only if the host needs one. */
export function controlsOf<T extends BasicActions>(
  controls: readonly Control<T>[],
  { controls: offered = CONTROL_GROUPS, cannotQuit }: Offer,
  host: HostServices,
): Control<T>[] {
  if (offered.length === 0) return host.menuEntries?.().length ? [MENU] : [];
  const isOffered = ({ groups = [] }: Control<T>): boolean => groups.every((group) => offered.includes(group));
  return [MENU, ...controls].filter((control) => isOffered(control) && !(cannotQuit && control === QUIT));
}

/** Presses and releases the engine's controls for the keys that the game leaves free, and for a page's buttons. */
export class ControlDispatcher<Target extends BasicActions> {
  readonly controls: readonly Control<Target>[];
  readonly #target: Target;
  readonly #isTaken: (key: Key) => boolean;
  /** By key or button. A control is pressed once, however often its key repeats. */
  readonly #held = new Map<string, Control<Target>>();

  constructor(controls: readonly Control<Target>[], target: Target, isTaken: (key: Key) => boolean) {
    this.controls = controls;
    this.#target = target;
    this.#isTaken = isTaken;
  }

  hear(event: DeviceEvent): void {
    if (event.type === 'key') {
      this.#set(event.key, event.down, this.#controlOf(event.key));
    } else if (event.type === 'control') {
      this.#set(
        `button ${event.name}`,
        event.down,
        this.controls.find(({ name }) => name === event.name),
      );
    } else if (event.type === 'blur') {
      for (const id of [...this.#held.keys()]) this.#set(id, false, undefined);
    } else if (event.type === 'quit') {
      this.#target.quit();
    }
  }

  #controlOf(key: Key): Control<Target> | undefined {
    if (this.#isTaken(key)) return undefined;
    if ((key === 'escape' || key === 'pad-b') && this.#target.helping) return HELP;
    return this.controls.find(({ keys }) => keys.includes(key));
  }

  #set(id: string, down: boolean, control: Control<Target> | undefined): void {
    const held = this.#held.get(id);
    if (!down) {
      this.#held.delete(id);
      held?.release?.(this.#target);
    } else if (control && !held) {
      this.#held.set(id, control);
      control.press(this.#target);
    }
  }
}
