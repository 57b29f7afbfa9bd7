import { Command } from 'commander';
import { bundle } from '../engine/hosts/cartridge/bundle.js';
import { findGame } from '../engine/hosts/cartridge/find.js';
import { instantiate, type Loaded } from '../engine/hosts/cartridge/load.js';
import { keepForGood } from '../engine/hosts/clearing.js';
import { datedPath, rememberCartridge } from '../engine/hosts/data-folder.js';
import { type OpenReplay, openReplay, readReplay } from '../engine/hosts/open-replay.js';
import { randomSeed } from '../engine/hosts/random.js';
import { onStopSignal } from '../engine/hosts/signals.js';
import { ReplayFile } from '../engine/hosts/studio/replay-file.js';
import { StudioServer } from '../engine/hosts/studio/server.js';
import { checkLength } from '../engine/studio/sheet.js';
import { formatReplay } from '../inputs/csv/writer.js';
import { locate } from '../inputs/errors.js';
import { alreadyExists, statOf } from '../inputs/files/disk.js';
import { type ReplayFlags, settingsOf, withJson, withPortFlag, withReplayFlags, withSetFlag } from './options.js';
import { announce } from './output.js';

interface Flags extends ReplayFlags {
  readonly set?: readonly string[];
  readonly record?: string;
  readonly port?: number;
  readonly json?: boolean;
}

/** Seconds in a new run. */
const FIRST_LENGTH = 10;

const command = new Command('studio')
  .description('see a run on a timeline in the browser, edit its inputs, and inspect its RAM')
  .argument('<game or csv>', 'a replay to open, or a game to begin a new one of')
  .argument('[other csv]', 'a second replay, to find where the two differ')
  .option('--record <csv>', 'a new file to save to (default: the replay, or one in your data folder)');

export default withJson(withPortFlag(withSetFlag(withReplayFlags(command)))).action(
  async (subject: string, otherPath: string | undefined, flags: Flags) => {
    if (flags.record !== undefined && statOf(flags.record)) throw alreadyExists(flags.record, 'open it in the studio');
    const isReplay = flags.game !== undefined || /\.(csv|tsv|txt)$/i.test(subject);
    const { replay, ...cartridge } = await (isReplay
      ? openReplay(subject, flags, loadForPage)
      : newRun(subject, flags));
    const { rom } = cartridge;
    locate(subject, () => checkLength(replay.ticks));
    rememberCartridge(cartridge);
    const path = flags.record ?? (isReplay ? subject : datedPath('replays', rom.name, '-studio.csv'));
    keepForGood(path);
    const file = new ReplayFile(path, { ...replay, settings: { ...replay.settings, ...settingsOf(rom, flags.set) } });
    const other = otherPath ? { name: otherPath, text: formatReplay(readReplay(otherPath, rom)) } : undefined;
    const server = new StudioServer(cartridge, file, other);
    const url = await server.open(flags.port);
    onStopSignal(() => server.close());
    announce('Open the studio in a browser. Ctrl-C stops it.', url, undefined, flags);
  },
);

async function loadForPage(entry: string): Promise<Loaded> {
  return instantiate(await bundle(entry, 'browser'));
}

async function newRun(game: string, { seed = randomSeed(), ticks }: Flags): Promise<OpenReplay> {
  const cartridge = await loadForPage(findGame(game));
  const { name, version, framerate } = cartridge.rom;
  const length = ticks ?? Math.ceil(FIRST_LENGTH * framerate);
  return {
    ...cartridge,
    replay: { game: name, version, seed, settings: {}, rows: [], hashes: new Map(), ticks: length },
  };
}
