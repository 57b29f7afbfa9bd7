import { Command } from 'commander';
import { reportNotices } from '../engine/hosts/node/notices.js';
import { playOnline } from '../engine/hosts/node/online/play.js';
import { findGame, findRecordedGame } from '../engine/loader/find.js';
import { load } from '../engine/loader/load.js';
import { parseLink } from '../engine/net/link.js';
import { rememberCartridge } from '../engine/storage/data-folder.js';
import { type OnlineFlags, peerOptions, printMatch, withOnlineFlags } from './online.js';

const command = new Command('join')
  .description('join an online match, with your own copy of its cartridge')
  .argument('<link>', 'the link that the host sent, in double quotes')
  .option('--game <game>', "the cartridge to use, in place of looking up the link's")
  .option('--spectate', 'watch, and take no seat');

export default withOnlineFlags(command).action(async (link: string, flags: OnlineFlags & { game?: string }) => {
  const invitation = parseLink(link, 'Put it in double quotes, so that the shell keeps all of it.');
  reportNotices();
  // Like a replay, a link only names a cartridge that is here already. No code comes over the network.
  const cartridge = await load(flags.game === undefined ? findRecordedGame(invitation.game) : findGame(flags.game));
  const { rom } = cartridge;
  rememberCartridge(cartridge);
  printMatch(await playOnline(cartridge, { ...peerOptions(rom, flags), invitation }), flags);
});
