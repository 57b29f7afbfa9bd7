import { randomSeed, randomToken } from '../../../common/system/random.js';
import { now } from '../../../common/system/time.js';
import { printable } from '../../../common/text.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { AnyROM } from '../../core/rom.js';
import { RelayConnection, type Socket } from '../../net/client/connection.js';
import { Match } from '../../net/client/match.js';
import { type Invitation, linkOf, type OnlinePage, parseLink, socketAddress, specFor } from '../../net/link.js';
import { LIMITS, type RoomSpec } from '../../net/protocol.js';
import { OnlineSession } from '../../play/online.js';
import { addButton, element } from './dom.js';
import { PageLoop } from './loop.js';
import { start as playAlone } from './standalone.js';
import { downloadReplay } from './storage.js';

/** The script of a page that can play online. With no room in its address, it plays alone. */
export function start(rom: AnyROM, page: OnlinePage): void {
  const query = new URLSearchParams(location.search);
  if (!query.has('room') && !(query.has('host') && page.relay)) {
    playAlone(rom);
    if (page.relay) addButton(element('nav'), 'play online').onclick = () => location.assign('?host');
    return;
  }
  let online: ReturnType<typeof enter>;
  let session: OnlineSession | undefined;
  const loop = new PageLoop({
    buttons: ['help', 'fullscreen'],
    runsWhenHidden: true,
    beforeTurn() {
      const { match, connection, link } = online;
      connection.poll();
      startButton.hidden = !match.mayStart;
      if (match.run && !session) {
        session = new OnlineSession(match, { ...loop.services, link, cannotQuit: true });
        loop.start(session);
      }
      if (match.ending) match.finish();
    },
    afterTurn() {
      const reason = online.match.ending?.reason;
      if (reason) loop.display.showPanel(printable(`The match is over: ${reason}`));
    },
  });
  const startButton = Object.assign(addButton(element('nav'), 'start'), { onclick: () => online.match.requestStart() });
  addButton(element('nav'), 'save replay').onclick = () => saveReplay(online.match);
  loop.display.showPanel('Connecting...');
  loop.guard(() => {
    online = enter(rom, page, query);
  });
}

/** The relay is the page's own, whatever a link says, so that no link can send the page elsewhere. */
function enter(
  rom: AnyROM,
  { digest, relay }: OnlinePage,
  query: URLSearchParams,
): { match: Match; connection: RelayConnection; link: string } {
  let create: RoomSpec | undefined;
  let invitation: Invitation;
  if (query.has('room')) {
    invitation = { ...parseLink(location.href), relay };
  } else {
    create = specFor(rom, { seed: randomSeed() });
    invitation = { game: rom.name, room: randomToken(4), token: randomToken(), page: location.href, relay };
    history.replaceState(null, '', linkOf(invitation));
  }
  const { room, token } = invitation;
  const name = (query.get('name') ?? '').slice(0, LIMITS.name);
  const match = new Match(rom, {
    now,
    hello: {
      room,
      token,
      digest,
      settings: {},
      name,
      spectate: query.has('spectate'),
      secret: secretFor(room),
      create,
    },
  });
  const address = socketAddress(invitation);
  return {
    match,
    connection: new RelayConnection(match, () => new WebSocket(address) as Socket, now),
    link: linkOf(invitation),
  };
}

/** It outlasts a reload of the tab, which so gets its seat back. */
function secretFor(room: string): string {
  try {
    const secret = sessionStorage.getItem(`rcade ${room}`) ?? randomToken();
    sessionStorage.setItem(`rcade ${room}`, secret);
    return secret;
  } catch {
    return randomToken();
  }
}

/** Only what is confirmed, so that it agrees with every other peer's. */
function saveReplay({ run, confirmed }: Match): void {
  if (run) downloadReplay(`${run.ram.rom.name}.csv`, formatReplay(run.replay(Math.min(confirmed, run.ram.ticks))));
}
