import { createNumberedFile } from '../../../common/node/disk.js';
import { defaultSeed } from '../../../common/system/random.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { Key } from '../../../inputs/keys.js';
import { blankReplay, type Replay } from '../../../inputs/replay.js';
import type { AnyROM } from '../../core/rom.js';
import type { ControlGroup } from '../../play/dispatcher.js';
import type { DeviceEvent, Frame } from '../../play/display.js';
import { LocalSession, type Services } from '../../play/local-session.js';
import type { Entry } from '../../play/menu/page.js';
import type { Progress } from '../../play/progress/progress.js';
import type { HashedRun } from '../../replay/hashed-run.js';
import { datedPath } from '../../storage/data-folder.js';

/** The buttons that start a new game, once one has ended or crashed. */
const NEW_GAME_KEYS: readonly Key[] = ['enter', 'pad-start'];

export function asksForNewGame(event: DeviceEvent): boolean {
  return event.type === 'key' && event.down && NEW_GAME_KEYS.includes(event.key);
}

/** How a new game starts. */
export function emptyReplay(rom: AnyROM, progress: Progress): Replay {
  return { ...blankReplay(rom, defaultSeed(rom)), saveData: JSON.parse(progress.current) };
}

/** Returns the file's path. */
export function saveReplay(replay: Replay): string {
  return createNumberedFile(datedPath('exports', replay.game, '.csv'), formatReplay(replay));
}

interface DesktopOptions {
  readonly controls: readonly ControlGroup[];
  readonly watching: number | undefined;
}

/** Local play for a player, not an author: it outlasts the game's end, and shows no tick count during ordinary play. */
export class DesktopSession extends LocalSession {
  readonly #controls: readonly ControlGroup[];

  constructor(run: HashedRun, services: Services & { readonly progress: Progress }, options: DesktopOptions) {
    const { controls } = options;
    // Q lies beside W and A, so quitting is left to the menu and to the window's own button.
    const menuEntries = (): Entry[] => (controls.length === 0 ? [] : this.#menuEntries());
    super(run, { ...services, menuEntries }, { ...options, linger: Infinity, cannotQuit: true });
    this.#controls = controls;
  }

  override hear(event: DeviceEvent): void {
    if (this.run.ram.ended && !this.playback.clock.paused && asksForNewGame(event)) this.#newGame();
    else super.hear(event);
  }

  override frame(arrived: boolean): Frame | undefined {
    const frame = super.frame(arrived);
    if (!frame || frame.travel) return frame;
    const ending = this.run.ram.ended && 'The game has ended. Press Enter for a new one.';
    const helpKey = this.#controls.length > 0 ? frame.helpKey : undefined;
    return { ...frame, helpKey, status: ending || (frame.unsaved ? 'not saved' : '') };
  }

  #menuEntries(): Entry[] {
    const save = (): void => this.notify(`Saved the replay to ${saveReplay(this.run.replay(this.playback.furthest))}`);
    return [
      ...(this.#controls.includes('replays') ? [{ label: 'save replay', act: save }] : []),
      { label: 'new game', act: () => this.#newGame() },
      { label: 'quit', act: () => this.quit() },
    ];
  }

  #newGame(): void {
    const keeper = this.keeper!;
    keeper.leave();
    this.become(emptyReplay(this.run.ram.rom, keeper.progress));
    this.playback.resumeAt(0);
    this.playback.hold('pause', false);
  }
}
