import { randomSeed, randomToken } from '../../../common/system/random.js';
import { now } from '../../../common/system/time.js';
import { printable } from '../../../common/text.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { AnyROM } from '../../core/rom.js';
import { RelayConnection, type Socket } from '../../net/client/connection.js';
import { Match } from '../../net/client/match.js';
import { type Invitation, linkOf, type OnlinePage, parseLink, socketAddress, specFor } from '../../net/link.js';
import { LIMITS, type RoomSpec } from '../../net/protocol.js';
import type { ControlGroup } from '../../play/dispatcher.js';
import { OnlineSession } from '../../play/online.js';
import { button } from './dom.js';
import { Downloads } from './downloads.js';
import { PageLoop } from './loop.js';
import { Menu } from './menu.js';
import { gameElement } from './page.js';
import { start as playAlone } from './standalone.js';

/** The script of a page that can play online. With no room in its address, it plays alone. */
export function start(rom: AnyROM, page: OnlinePage, controls: readonly ControlGroup[]): void {
  const query = new URLSearchParams(location.search);
  if (!query.has('room') && !(query.has('host') && page.relay)) {
    const { menu } = playAlone(rom, controls);
    if (page.relay) menu.add('play online', () => location.assign('?host'));
    return;
  }
  let online: ReturnType<typeof enter>;
  let session: OnlineSession | undefined;
  const loop = new PageLoop(gameElement(), {
    ownsPage: true,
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
      if (reason) view.showPanel(printable(`The match is over: ${reason}`));
    },
  });
  const { view } = loop;
  const menu = new Menu(view, rom.name);
  const downloads = new Downloads(view);
  const startButton = view.hud.appendChild(button('start', () => online.match.requestStart(), 'primary'));
  if (controls.includes('replays')) menu.add('save replay', () => saveReplay(online.match, downloads));
  menu.addBasics({ fullscreen: controls.includes('fullscreen') });
  view.status.hidden = false;
  view.showPanel('Connecting...');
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
function saveReplay({ run, confirmed }: Match, downloads: Downloads): void {
  const replay = run?.replay(Math.min(confirmed, run.ram.ticks));
  if (replay) downloads.replay(`${replay.game}.csv`, formatReplay(replay), `${replay.ticks} ticks`);
}
