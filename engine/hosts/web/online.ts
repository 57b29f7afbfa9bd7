import { messageOf } from '../../../common/errors.js';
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
import { start as playAlone } from './standalone.js';
import { downloadReplay } from './storage.js';
import { PageDisplay } from './view.js';

/** Milliseconds. A hidden tab gets no frames, but the match goes on. */
const BACKGROUND = 200;

/** The script of a page that can play online. With no room in its address, it plays alone. */
export function start(rom: AnyROM, page: OnlinePage): void {
  const query = new URLSearchParams(location.search);
  if (!query.has('room') && !(query.has('host') && page.relay)) {
    playAlone(rom);
    if (page.relay) addButton(element('nav'), 'play online').onclick = () => location.assign('?host');
    return;
  }
  const display = new PageDisplay((event) => session?.hear(event), ['help', 'fullscreen']);
  let session: OnlineSession | undefined;
  let stopped = false;
  const guard = (work: () => void): void => {
    try {
      if (!stopped) work();
    } catch (error) {
      stopped = true;
      display.showPanel(messageOf(error));
    }
  };
  guard(() => {
    const { match, line, link } = enter(rom, page, query);
    const startButton = Object.assign(addButton(element('nav'), 'start'), { onclick: () => match.requestStart() });
    addButton(element('nav'), 'save replay').onclick = () => saveReplay(match);
    display.showPanel('Connecting...');
    const turn = (): void => {
      line.poll();
      display.poll();
      startButton.hidden = !match.mayStart;
      session ??= match.run && openSession(match, link, display);
      if (match.ending) match.finish();
      const frame = session?.frame(session.update());
      if (frame) display.draw(frame);
      stopped = match.ending !== undefined;
      if (match.ending?.reason) display.showPanel(printable(`The match is over: ${match.ending.reason}`));
    };
    const everyFrame = (): void => {
      requestAnimationFrame(everyFrame);
      guard(turn);
    };
    everyFrame();
    setInterval(() => guard(turn), BACKGROUND);
  });
}

/** The relay is the page's own, whatever a link says, so that no link can send the page elsewhere. */
function enter(
  rom: AnyROM,
  { digest, relay }: OnlinePage,
  query: URLSearchParams,
): { match: Match; line: RelayConnection; link: string } {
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
    line: new RelayConnection(match, () => new WebSocket(address) as Socket, now),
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

function openSession(match: Match, link: string, display: PageDisplay): OnlineSession {
  const nothing = (): void => {};
  const options = {
    now,
    link,
    endless: true,
    notify: nothing,
    quit: nothing,
    toggleFullscreen: () => display.toggleFullscreen(),
  };
  return Object.assign(new OnlineSession(match, options), { speaker: display.speaker });
}

/** Only what is confirmed, so that it agrees with every other peer's. */
function saveReplay({ run, confirmed }: Match): void {
  if (run) downloadReplay(`${run.ram.rom.name}.csv`, formatReplay(run.replay(Math.min(confirmed, run.ram.ticks))));
}
