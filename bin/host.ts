import { Command, InvalidArgumentError } from 'commander';
import { reportNotices } from '../engine/hosts/node/notices.js';
import { type HostOptions, hostMatch } from '../engine/hosts/node/online/host.js';
import { qrCodeOf } from '../engine/hosts/node/online/qr.js';
import { findGame } from '../engine/loader/find.js';
import { load } from '../engine/loader/load.js';
import { joinCommand } from '../engine/net/link.js';
import { rememberCartridge } from '../engine/storage/data-folder.js';
import { MAX_PLAYERS } from '../inputs/row.js';
import { type OnlineFlags, peerOptions, printMatch, withOnlineFlags } from './online.js';
import { GAME_HELP, wholeNumber, withBindFlag } from './options.js';
import { announce, print } from './output.js';

type Flags = OnlineFlags & Pick<HostOptions, 'seed' | 'players' | 'maxLate' | 'bind' | 'relay' | 'url'>;

function parseLateness(text: string): number {
  if (Number(text) >= 0.1 && Number(text) <= 30) return Number(text);
  throw new InvalidArgumentError('It is a number of seconds from 0.1 to 30.');
}

function invite(link: string, code: string, advice: string | undefined, flags: Flags): void {
  announce('Send this link to your friends:', link, advice, flags, { code });
  if (flags.json) return;
  const qrCode = process.stdout.isTTY ? qrCodeOf(link) : [];
  const ways = [
    `The room's code is ${code}. They can open the link in a browser, or run:`,
    '',
    `  ${joinCommand(link)}`,
  ];
  for (const line of [...ways, '', ...qrCode]) print(line);
}

const command = new Command('host')
  .description('start an online match, and print the link to it')
  .argument('<game>', GAME_HELP)
  .option('--players <n>', "the seats to fill (default: all of the game's)", wholeNumber(1, MAX_PLAYERS))
  .option('--seed <seed>', 'the seed (default: a random one)')
  .option('--max-late <seconds>', 'how late an input may be before it is moved forward (default: 3)', parseLateness)
  .option('--relay <url>', 'use this relay, in place of starting one')
  .option('--url <url>', "the address that friends reach the game's page at, such as a tunnel's");

export default withOnlineFlags(withBindFlag(command)).action(async (game: string, flags: Flags) => {
  reportNotices();
  const cartridge = await load(findGame(game));
  const { rom } = cartridge;
  rememberCartridge(cartridge);
  const options = peerOptions(rom, flags);
  printMatch(
    await hostMatch(cartridge, { ...options, announce: (link, code, advice) => invite(link, code, advice, flags) }),
    flags,
  );
});
