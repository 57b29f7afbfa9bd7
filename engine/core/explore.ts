import type { Keybinds } from '../../inputs/keys.js';
import type { DefaultKeybinds, Game, NoSaveData, NoSettings, Settings } from './types.js';

/** Hints for `rcade explore`, which a cartridge exports as `explore`. They read the RAM and may not change it. */
export interface Explore<
  State = unknown,
  K extends Keybinds = DefaultKeybinds,
  T extends Settings = NoSettings,
  D = NoSaveData,
> {
  /** States that give the same values count as one place. By default the search works this out from the RAM. */
  readonly cell?: (ram: Game<State, K, T, D>) => unknown;
  /** Named conditions that a player must be able to reach. */
  readonly goals?: Readonly<Record<string, (ram: Game<State, K, T, D>) => boolean>>;
  /** Named conditions that must hold on every tick. */
  readonly always?: Readonly<Record<string, (ram: Game<State, K, T, D>) => boolean>>;
}
