import { Command } from 'commander';
import { locate, UserError } from '../common/errors.js';
import { alreadyExists, statOf } from '../common/node/disk.js';
import { onStopSignal } from '../common/node/signals.js';
import { defaultSeed } from '../common/system/random.js';
import { bundle } from '../engine/loader/bundle.js';
import { findGame } from '../engine/loader/find.js';
import { instantiate, type Loaded } from '../engine/loader/load.js';
import { type OpenReplay, openReplay, readReplay } from '../engine/loader/open-replay.js';
import { datedPath, rememberCartridge } from '../engine/storage/data-folder.js';
import { keepForGood } from '../engine/storage/retention.js';
import { checkGame } from '../engine/studio/model/comparison.js';
import { checkLength } from '../engine/studio/model/sequence.js';
import { ReplayFile } from '../engine/studio/server/replay-file.js';
import { StudioServer } from '../engine/studio/server/server.js';
import { formatReplay } from '../inputs/csv/writer.js';
import { readDocument } from '../inputs/files/read.js';
import { blankReplay, firstTickOf } from '../inputs/replay.js';
import { type ReplayFlags, settingsOf, wholeNumber, withJson, withReplayFlags, withSetFlag } from './options.js';
import { announce } from './output.js';

interface Flags extends ReplayFlags {
  readonly set?: readonly string[];
  readonly record?: string;
  readonly port?: number;
  readonly json?: boolean;
}

const NEW_RUN_SECONDS = 10;

const command = new Command('studio')
  .description('see a run on a timeline in the browser, edit its inputs, and inspect its RAM')
  .argument('<game or csv>', 'a replay to open, or a game to start a new run of')
  .argument('[other csv]', 'a second replay, to find where the two differ')
  .option('--record <csv>', 'a new file to save to (default: the replay, or one in your data folder)')
  .option('--port <n>', 'the port to serve on (default: the same one each time for a replay)', wholeNumber(0, 65_535));

export default withJson(withSetFlag(withReplayFlags(command))).action(
  async (subject: string, otherPath: string | undefined, flags: Flags) => {
    if (flags.record !== undefined && statOf(flags.record)) throw alreadyExists(flags.record, 'open it in the studio');
    const isReplay = flags.game !== undefined || /\.(csv|tsv|txt)$/i.test(subject);
    const { replay, ...cartridge } = await (isReplay
      ? openReplay(subject, flags, loadForPage)
      : newRun(subject, flags));
    const { rom } = cartridge;
    locate(subject, () => checkLength(replay.ticks - firstTickOf(replay)));
    if (replay.start && flags.set)
      throw new UserError(`${subject}: it starts from a checkpoint, which has its own settings.`);
    rememberCartridge(cartridge);
    const path = flags.record ?? (isReplay ? subject : datedPath('replays', rom.name, '-studio.csv'));
    keepForGood(path);
    const settings = { ...replay.settings, ...settingsOf(rom, flags.set) };
    const isNamed = isReplay || flags.record !== undefined;
    const file = new ReplayFile(path, { ...replay, settings }, isNamed ? undefined : cartridge.bundle.entry);
    if (otherPath) checkGame(readDocument(otherPath), replay.game, rom.name);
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

async function newRun(game: string, { seed, ticks }: Flags): Promise<OpenReplay> {
  const cartridge = await loadForPage(findGame(game));
  const replay = blankReplay(cartridge.rom, seed ?? defaultSeed(cartridge.rom));
  return { ...cartridge, replay: { ...replay, ticks: ticks ?? Math.ceil(NEW_RUN_SECONDS * cartridge.rom.framerate) } };
}
