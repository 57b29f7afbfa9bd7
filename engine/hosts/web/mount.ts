import { quote, refuseUnknownKeys, UserError } from '../../../common/errors.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { Keybinds } from '../../../inputs/keys.js';
import type { RAM } from '../../core/ram.js';
import { type AnyROM, isRom, type ROM } from '../../core/rom.js';
import type { NoSaveData, Settings, SettingsOf } from '../../core/types.js';
import { type Controls, groupsOf } from '../../play/dispatcher.js';
import { listenToNotices } from '../../render/raster/notices.js';
import { LocalGame } from './local-game.js';
import { readReplay } from './read-replay.js';

export interface MountOptions<T extends Settings = Settings> {
  /** Default: a random one. */
  readonly seed?: string | number;
  readonly settings?: Partial<SettingsOf<T>>;
  /** The controls that the player gets. Default: `'all'`. */
  readonly controls?: Controls;
  /** The CSV text of a replay to show instead of a new game. Its own seed and settings are used for it. */
  readonly replay?: string;
  /** Pause the game, behind "click to play", whenever it does not have the focus. Default: false. */
  readonly pauseOnBlur?: boolean;
}

export interface MountedGame<Ram = RAM> {
  /** The running game. A new game, an opened replay or a savestate can replace it, so read it afresh each time. */
  readonly ram: Ram;
  pause(): void;
  resume(): void;
  /** The run so far, as the CSV text that `rcade verify` reads. */
  replay(): string;
  /** Stores the saved progress and removes the game, with all of its listeners, timers and audio. */
  destroy(): void;
}

const OPTIONS = ['seed', 'settings', 'controls', 'replay', 'pauseOnBlur'];

/** Puts a game, with its input and sound, into an element. It hears keys and pads only while it has the focus. */
export function mount<State, K extends Keybinds, T extends Settings, D = NoSaveData>(
  rom: ROM<State, K, T, D>,
  element: Element,
  options: MountOptions<NoInfer<T>> = {},
): MountedGame<RAM<State, K, T, D>> {
  checkArguments(rom, element, options);
  warnWhileDeveloping();
  const { seed, settings, controls = 'all', pauseOnBlur } = options;
  const replay = options.replay === undefined ? undefined : readReplay('The replay', options.replay, rom as AnyROM);
  const game = new LocalGame(rom as AnyROM, element, {
    seed: seed?.toString(),
    settings: settings as Settings | undefined,
    controls: groupsOf(controls),
    pauseOnBlur,
  });
  const { view } = game.loop;
  try {
    if (replay) game.watch(replay);
    else game.newGame();
  } catch (error) {
    view.close();
    throw error;
  }
  return {
    get ram() {
      return game.session!.run.ram;
    },
    pause: () => game.session!.playback.hold('pause', true),
    resume: () => game.session!.playback.hold('pause', false),
    replay: () => formatReplay(game.replay()),
    destroy: () => view.close(),
  };
}

let isListeningToNotices = false;

/** Under Vite's development server, notices about what is drawn go to the console, once for all the games in the page. */
function warnWhileDeveloping(): void {
  if (isListeningToNotices || !(import.meta as { env?: { DEV?: boolean } }).env?.DEV) return;
  isListeningToNotices = true;
  listenToNotices((message) => console.warn(message));
}

function checkArguments(rom: unknown, element: Element | null, options: object): void {
  if (!isRom(rom)) throw new UserError(`mount takes what ROM.init returns, not ${quote(rom)}.`);
  if (element?.nodeType !== Node.ELEMENT_NODE)
    throw new UserError(`mount needs an element to put the game in, not ${quote(element)}.`);
  if (element.localName === 'canvas')
    throw new UserError('mount makes its own canvas. Give it an element that can hold one, such as a div.');
  refuseUnknownKeys('mount', 'option', options, OPTIONS);
}
