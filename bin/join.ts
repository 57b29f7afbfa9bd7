import { Command } from 'commander';
import { UserError } from '../common/errors.js';
import { reportNotices } from '../engine/hosts/node/notices.js';
import { playOnline } from '../engine/hosts/node/online/play.js';
import { findRoom } from '../engine/hosts/node/online/search.js';
import { digestOf } from '../engine/loader/digest.js';
import { findGame, findRecordedGame } from '../engine/loader/find.js';
import { type Loaded, load } from '../engine/loader/load.js';
import { wishForCode, wishForStrangers } from '../engine/net/client/search.js';
import { parseLink } from '../engine/net/link.js';
import { rememberCartridge } from '../engine/storage/data-folder.js';
import { type OnlineFlags, peerOptions, printMatch, withOnlineFlags } from './online.js';

interface Flags extends OnlineFlags {
  readonly game?: string;
  readonly relay?: string;
  readonly quick?: boolean;
  readonly spectate?: boolean;
}

const command = new Command('join')
  .description('join an online match, with your own copy of its cartridge')
  .argument('<link>', "the link that the host sent, in double quotes; or the room's code; or with --quick, the game")
  .option('--game <game>', "the cartridge to use, in place of looking up the link's")
  .option('--relay <url>', 'the relay to ask, for a code or a quick match')
  .option('--quick', 'play with whoever else is waiting for this build of the game')
  .option('--spectate', 'watch, and take no seat');

export default withOnlineFlags(command).action(async (target: string, flags: Flags) => {
  reportNotices();
  if (flags.quick || !/[:/]/.test(target)) await joinWithoutLink(target, flags);
  else await joinByLink(target, flags);
});

async function joinByLink(link: string, flags: Flags): Promise<void> {
  const invitation = parseLink(link, 'Put it in double quotes, so that the shell keeps all of it.');
  // Like a replay, a link only names a cartridge that is here already. No code comes over the network.
  const cartridge = await open(flags.game === undefined ? findRecordedGame(invitation.game) : findGame(flags.game));
  const options = { ...peerOptions(cartridge.rom, flags), invitation, address: flags.relay };
  printMatch(await playOnline(cartridge, options), flags);
}

async function joinWithoutLink(target: string, flags: Flags): Promise<void> {
  const { quick, relay, game = quick ? target : undefined } = flags;
  const code = quick ? undefined : wishForCode(target);
  if (quick && (flags.game !== undefined || flags.spectate))
    throw new UserError(
      '--quick cannot go with --game or --spectate. Write "rcade join --quick <game> --relay <url>".',
    );
  if (relay === undefined || game === undefined)
    throw new UserError(quick ? '--quick needs --relay <url>.' : 'a code needs --relay <url> and --game <game>.');
  const cartridge = await open(findGame(game));
  const { rom, bundle } = cartridge;
  const options = peerOptions(rom, flags);
  const room = await findRoom(rom, relay, code ?? wishForStrangers(rom, digestOf(bundle), options.settings));
  printMatch(await playOnline(cartridge, { ...options, ...room }), flags);
}

async function open(entry: string): Promise<Loaded> {
  const cartridge = await load(entry);
  rememberCartridge(cartridge);
  return cartridge;
}
