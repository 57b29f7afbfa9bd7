import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** A TCP proxy on loopback in front of a link's server, which adds `delay` milliseconds each way. Returns the link through it. */
export async function proxyFor(link, delay, port = 0) {
  const url = new URL(link);
  const target = Number(url.port);
  const sockets = new Set();
  let stalledUntil = 0;
  let isDown = false;
  const forward = (from, to) => {
    let last = Promise.resolve();
    const later = (work) => {
      const due = Date.now() + delay;
      last = last.then(async () => {
        while (Date.now() < Math.max(due, stalledUntil)) await new Promise((resolve) => setTimeout(resolve, 2));
        work();
      });
    };
    sockets.add(from.setNoDelay());
    from.on('data', (data) => later(() => to.write(data)));
    from.on('close', () => later(() => to.end()));
    from.on('error', () => from.destroy());
  };
  const server = createServer((near) => {
    if (isDown) return near.destroy();
    const far = connect(target, '127.0.0.1');
    forward(near, far);
    forward(far, near);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => cut(server.close()));
  url.port = server.address().port;
  return {
    link: url.href,
    cut,
    /** Cuts every connection and refuses new ones, or accepts them again. */
    setDown(down) {
      isDown = down;
      if (down) cut();
    },
    stall(milliseconds) {
      stalledUntil = Date.now() + milliseconds;
    },
  };
}
