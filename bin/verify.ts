import { Command } from 'commander';
import { UserError } from '../common/errors.js';
import { say } from '../common/node/say.js';
import { CartridgeError, isFailure } from '../engine/core/cartridge-error.js';
import { describeSummary, summaryOf } from '../engine/hosts/node/report.js';
import { type Bundle, bundle } from '../engine/loader/bundle.js';
import { exportedGames } from '../engine/loader/exported-games.js';
import { instantiate, type Loaded } from '../engine/loader/load.js';
import { type OpenReplay, openReplay } from '../engine/loader/open-replay.js';
import { rememberCartridge } from '../engine/storage/data-folder.js';
import { updateReplay, verifyReplay } from '../engine/tools/verify.js';
import type { InputDocument } from '../inputs/csv/document.js';
import { csvFilesAt } from '../inputs/files/read.js';
import { type OutputFlags, type ReplayFlags, withOutputFlags, withReplayFlags } from './options.js';
import { failureFields, print, printJson, printResult, reportFailure } from './output.js';

interface Flags extends OutputFlags, ReplayFlags {
  readonly update?: boolean;
}

const command = new Command('verify')
  .description('replay at full speed and check the hashes')
  .argument('<csv or folder...>', 'replays, saves, exported progress, or folders of them')
  .option('--update', 'write the hashes that the cartridge gives now, after a deliberate change of its rules');

export default withOutputFlags(withReplayFlags(command)).action(async (paths: string[], flags: Flags) => {
  const bundles = new Map<string, Bundle>();
  // Each file gets a new instance of the cartridge's module, so that one replay cannot affect the next.
  const loader = async (entry: string): Promise<Loaded> => {
    if (!bundles.has(entry)) bundles.set(entry, await bundle(entry));
    return instantiate(bundles.get(entry)!);
  };
  const check = async (file: string, document?: InputDocument): Promise<void> => {
    let opened: OpenReplay | undefined;
    try {
      if (!document && /\.json$/i.test(file)) {
        if (flags.update) throw new UserError(`${file}: --update is for replays, and this is exported progress.`);
        const games = exportedGames(file);
        if (games.length === 0) say(`${file}: it has no saved game to check.`);
        for (const game of games) await check(game.name, game);
        return;
      }
      opened = await openReplay(file, flags, loader, document);
      if (flags.update) rememberCartridge(opened);
      await verifyFile(file, opened, flags);
    } catch (error) {
      if (!isFailure(error)) throw error;
      const message = reportFailure(error);
      if (opened && error instanceof CartridgeError) say(`${file}: the replay stops there.`);
      if (flags.json)
        printJson({ ...failureFields(error, message, { game: opened?.rom.name, seed: opened?.replay.seed }), file });
    }
  };
  for (const file of paths.flatMap((path) => csvFilesAt(path, /\.csv$|-progress.*\.json$/i))) await check(file);
});

async function verifyFile(file: string, { rom, replay }: OpenReplay, flags: Flags): Promise<void> {
  const { ram, matched, mismatch, problems, onlyOpens } = await (flags.update ? updateReplay : verifyReplay)(
    rom,
    replay,
    file,
  );
  const ok = problems.length === 0;
  for (const problem of problems) say(`${file}: ${problem}`);
  if (!flags.json) {
    const hashes = matched === 1 ? '1 hash' : `${matched || 'no'} hashes`;
    const result = flags.update ? 'written' : ok && matched === 0 ? 'to check' : 'matched';
    print(
      `${ok ? 'ok' : 'FAILED'}  ${file}  ${describeSummary(summaryOf(ram))} (${onlyOpens ? 'its checkpoint opens' : `${hashes} ${result}`})`,
    );
  }
  printResult(ram, { ok, file, matched, onlyOpens, ...mismatch }, flags);
}
