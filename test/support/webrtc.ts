import { spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { networkInterfaces } from 'node:os';
import { onTestFinished } from 'vitest';
import { openPage } from './browser.js';
import { Folder, until } from './folder.js';
import { hasProgram, need } from './needs.js';

async function freePort() {
  const socket = createSocket('udp4');
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  const { port } = socket.address();
  await once(socket.close(), 'close');
  return port;
}

/** Starts coturn, which listens on loopback and forwards to nothing else. Returns its addresses for `--ice`. */
export async function startTurn(context) {
  need(context, { turnserver: hasProgram('turnserver') });
  const [port, folder] = [await freePort(), new Folder()];
  const args = `-n --verbose --log-file stdout --pidfile turn.pid --userdb turn.db --no-cli --no-tcp --no-tls --no-dtls
    --listening-ip 127.0.0.1 --listening-port ${port} --relay-ip 127.0.0.1 --relay-threads 1 --no-rfc5780
    --allow-loopback-peers --allowed-peer-ip 127.0.0.1 --denied-peer-ip 0.0.0.0-255.255.255.255
    --lt-cred-mech --realm test --user player:p@ss`;
  const child = spawn('turnserver', args.split(/\s+/), { cwd: folder.path('.') });
  onTestFinished(() => child.kill('SIGKILL'));
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
  await until(
    () => /listener opened/.test(log),
    () => log,
  );
  return { stun: `stun:127.0.0.1:${port}`, turn: `turn:player:p@ss@127.0.0.1:${port}` };
}

/** Notes a page's `connections` and `channels`, and the candidates `gathered` and `accepted`. It uses only those on loopback. */
function watchWebRtc() {
  Object.assign(window, { connections: [], channels: [], gathered: [], accepted: [] });
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration) {
      super(configuration);
      window.connections.push(this);
      this.addEventListener('icecandidate', (event) => {
        if (event.candidate) window.gathered.push(event.candidate.type);
        if (event.candidate?.address !== '127.0.0.1') event.stopImmediatePropagation();
      });
    }
    createDataChannel(...options) {
      window.channels.push(super.createDataChannel(...options));
      return window.channels.at(-1);
    }
    addIceCandidate(candidate) {
      window.accepted.push(new RTCIceCandidate(candidate).type);
      return super.addIceCandidate(candidate);
    }
  };
}

/** A page that can connect to another on this machine. A browser offers loopback only to a page that may use the microphone. */
export async function openPeer(context, options = {}) {
  // A browser tries every interface that it finds, so these tests run only where there is no other. See .ci/run.
  const isIsolated = Object.values(networkInterfaces())
    .flat()
    .every(({ internal }) => internal);
  need(context, { 'a network with only loopback': isIsolated });
  const page = await openPage(context, { browser: 'chromium for WebRTC', permissions: ['microphone'], ...options });
  await page.addInitScript(watchWebRtc);
  return page;
}
