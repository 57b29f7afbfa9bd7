// The script of the page that `--display browser` serves. The game runs in the server.
import type { DeviceEvent } from '../../play/display.js';
import type { Bitmap } from '../../render/bitmap.js';
import { PageDisplay } from '../web/view.js';
import { REPLACED, unpack } from './wire.js';

/** Milliseconds. After a menu, the next game comes up on the same port. */
const RETRY = 500;

let socket: WebSocket;
let screen: Bitmap;
const display = new PageDisplay(send);

function send(event: DeviceEvent): void {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(event));
}

function connect(): void {
  socket = Object.assign(new WebSocket(`ws://${location.host}/`), { binaryType: 'arraybuffer' });
  socket.addEventListener('open', () => send({ type: 'away', away: document.hidden }));
  socket.addEventListener('message', ({ data }) => {
    const [message, payload] = unpack(new Uint8Array(data));
    if (message.type === 'frame') {
      if (payload.length > 0) screen = { width: message.width, height: message.height, pixels: payload };
      display.draw({ ...message, screen });
    } else if (message.type === 'sound') {
      display.speaker.write(new Float32Array(payload.buffer));
    } else {
      display.toggleFullscreen();
    }
  });
  socket.addEventListener('close', ({ code }) => {
    display.showPanel(
      code === REPLACED
        ? 'The game has moved to another tab.'
        : 'The game has stopped. The terminal says how it ended.',
    );
    if (code !== REPLACED) setTimeout(connect, RETRY);
  });
}

function pollPads(): void {
  display.poll();
  requestAnimationFrame(pollPads);
}

connect();
pollPads();
