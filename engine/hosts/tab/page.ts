// The script of the page that `--display browser` serves. The game runs in the server.
import { CONTROL_GROUPS } from '../../play/dispatcher.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import { Downloads } from '../web/downloads.js';
import { pageExchange } from '../web/file-exchange.js';
import { MenuDialog } from '../web/menu.js';
import { gameElement } from '../web/page.js';
import { addTimeBar } from '../web/time-bar.js';
import { PageView } from '../web/view.js';
import type { TabEvent } from './events.js';
import { REPLACED, unpack } from './wire.js';

/** Milliseconds between two tries to connect. After the list of games, the chosen game comes up on the same port. */
const RETRY_INTERVAL = 500;

let socket: WebSocket | undefined;
let screen: Bitmap;
// It does not pause without the focus, so that a developer can watch it while editing the game.
const view = new PageView(gameElement(), send, { ownsPage: true });
const menu = new MenuDialog(view);
const exchange = pageExchange(new Downloads(view));
addTimeBar(view, CONTROL_GROUPS);

function send(event: TabEvent): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(event));
}

function connect(): void {
  socket = Object.assign(new WebSocket(`ws://${location.host}/`), { binaryType: 'arraybuffer' });
  socket.addEventListener('open', () => {
    view.showPanel('');
    view.initialEvents.forEach(send);
  });
  socket.addEventListener('message', ({ data }) => {
    const [message, payload] = unpack(new Uint8Array(data));
    if (message.type === 'frame') {
      if (payload.length > 0) screen = { width: message.width, height: message.height, pixels: payload };
      view.draw({ ...message, screen });
      send({ type: 'drawn' });
    } else if (message.type === 'problem') {
      view.showPanel(message.text);
    } else if (message.type === 'sound') {
      view.speaker.write(new Float32Array(payload.buffer));
    } else if (message.type === 'download') {
      exchange.give(message.name, message.text);
    } else if (message.type === 'pick') {
      exchange.ask((name, text) => send({ type: 'file', name, text })).act?.();
    } else {
      view.toggleFullscreen();
    }
  });
  socket.addEventListener('close', ({ code }) => {
    menu.hide();
    view.showPanel(
      code === REPLACED
        ? 'The game has moved to another tab.'
        : 'The game has stopped. The terminal says how it ended.',
    );
    if (code !== REPLACED) setTimeout(connect, RETRY_INTERVAL);
  });
}

function pollPads(): void {
  view.poll();
  requestAnimationFrame(pollPads);
}

connect();
pollPads();
