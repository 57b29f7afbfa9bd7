import { locate, quote, refuseUnknownKeys, UserError } from '../../../common/errors.js';
import { now } from '../../../common/system/time.js';
import { type Binding, bindingsOf, type Key, type Keybinds } from '../../../inputs/keys.js';
import { checkRow } from '../../../inputs/row.js';
import { LoopGuard } from '../../core/loop-guard.js';
import type { RAM } from '../../core/ram.js';
import { type AnyROM, isRom, type ROM } from '../../core/rom.js';
import type { ActionOf, NoSaveData, Settings, SettingsOf } from '../../core/types.js';
import { type IceServer, parseIceServer } from '../../net/ice.js';
import { socketAddress, specFor } from '../../net/link.js';
import { type Controls, groupsOf } from '../../play/dispatcher.js';
import { listenToNotices } from '../../render/raster/notices.js';
import { LocalGame } from './local-game.js';
import { Mounted, type MountedGame, type Mounting } from './mounted.js';
import { onlineEntries, type Way } from './online-entries.js';
import { readReplay } from './read-replay.js';

type KeysFor<K> = { readonly [key in Key]?: ActionOf<K> };

export interface MountOptions<T extends Settings = Settings, K extends Keybinds = Keybinds> {
  /** Default: a random one, or the date for a daily game. */
  readonly seed?: string | number;
  readonly settings?: Partial<SettingsOf<T>>;
  /** The controls that the player gets. Default: `'all'`. */
  readonly controls?: Controls;
  /** Other default keys for the actions that it names, in the form of the ROM's `keybinds`. */
  readonly keybinds?: KeysFor<K> | readonly KeysFor<K>[];
  /** The address of a relay. The menu then offers online play. */
  readonly relay?: string;
  /** The addresses of STUN and TURN servers, as for `rcade build --ice`. Players then also connect to each other. */
  readonly ice?: readonly string[];
  /** The CSV text of a replay to show instead of a new game. Its own seed and settings are used for it. */
  readonly replay?: string;
  /** Pause the game, behind "click to play", whenever it does not have the focus. Default: false. */
  readonly pauseOnBlur?: boolean;
}

const OPTIONS = ['seed', 'settings', 'controls', 'keybinds', 'relay', 'ice', 'replay', 'pauseOnBlur'];

/** Puts a game, with its input and sound, into an element. It hears keys and pads only while it has the focus. */
export function mount<State, K extends Keybinds, T extends Settings, D = NoSaveData>(
  rom: ROM<State, K, T, D>,
  element: Element,
  options: MountOptions<NoInfer<T>, NoInfer<K>> = {},
): MountedGame<RAM<State, K, T, D>> {
  checkArguments(rom, element, options);
  warnWhileDeveloping();
  const { seed, settings, controls = 'all', keybinds = {}, relay, pauseOnBlur } = options;
  const ice = locate("mount's ice", () => checkIce(options));
  const replay = options.replay === undefined ? undefined : readReplay('The replay', options.replay, rom as AnyROM);
  const mounting: Mounting = {
    rom: rom as AnyROM,
    element,
    seed: seed?.toString(),
    settings: settings as Settings | undefined,
    controls: groupsOf(controls),
    defaultKeys: checkKeybinds(keybinds, rom as AnyROM),
    pauseOnBlur,
  };
  const begin = (game: LocalGame): void => (replay ? game.watch(replay) : game.newGame());
  return relay === undefined ? new Mounted(LocalGame, mounting, begin) : mountOnline(mounting, begin, relay, ice);
}

/** The code for online play is loaded only now, so that a site without a relay never downloads it. */
function mountOnline(mounting: Mounting, begin: (game: LocalGame) => void, relay: string, ice: IceServer[]): Mounted {
  locate("mount's relay", () => {
    socketAddress({ room: '', page: String(relay).startsWith('/') ? new URL(relay, location.href).href : relay });
    // This throws for a game that has one seat.
    specFor(mounting.rom, { seed: '' });
  });
  const take = (way: Way): void => void loading.then((ways) => ways && mounted.loop.guard(ways[way]), report);
  const report = (): void => mounted.loop.view.notify('Online play could not be loaded. Reload the page.');
  const mounted = new Mounted(LocalGame, { ...mounting, entries: onlineEntries(take) }, begin);
  const loadingDirect = ice.length > 0 ? import('./webrtc.js').then((it) => it.directThrough(ice)) : undefined;
  const loading = Promise.all([import('./online.js'), loadingDirect]).then(([{ goOnline, digestOfRom }, direct]) =>
    mounted.signal.aborted ? undefined : goOnline(mounted, { relay, digest: digestOfRom(mounting.rom) }, direct),
  );
  loading.catch(report);
  return mounted;
}

let isListeningToNotices = false;

/** Under Vite's development server, notices about what is drawn go to the console, once for all the games in the page. */
function warnWhileDeveloping(): void {
  if (isListeningToNotices || !(import.meta as { env?: { DEV?: boolean } }).env?.DEV) return;
  isListeningToNotices = true;
  listenToNotices((message) => console.warn(message));
  // The Vite plugin has guarded the game's loops, so that an endless one does not freeze the page.
  new LoopGuard(now);
}

function checkArguments(rom: unknown, element: Element | null, options: object): void {
  if (!isRom(rom)) throw new UserError(`mount takes what ROM.init returns, not ${quote(rom)}.`);
  if (element?.nodeType !== Node.ELEMENT_NODE)
    throw new UserError(`mount needs an element to put the game in, not ${quote(element)}.`);
  if (element.localName === 'canvas')
    throw new UserError('mount makes its own canvas. Give it an element that can hold one, such as a div.');
  refuseUnknownKeys('mount', 'option', options, OPTIONS);
}

function checkIce({ ice = [], relay }: Pick<MountOptions, 'ice' | 'relay'>): IceServer[] {
  if (!Array.isArray(ice)) throw new UserError(`it is a list of addresses, not ${quote(ice)}.`);
  if (ice.length > 0 && relay === undefined) throw new UserError('it is for online play, so it needs a relay.');
  return ice.map(parseIceServer);
}

function checkKeybinds(keybinds: Keybinds, rom: AnyROM): Binding[] {
  return bindingsOf(keybinds).map(({ key, player, action }) => {
    const { value } = locate(`keybinds.${key}`, () => checkRow({ tick: 0, player, event: 'tap', value: action }, rom));
    return { key, player, action: value };
  });
}
