import { SourceMap } from 'node:module';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { CLI, Folder, until } from '../../support/folder.js';

const GAME = `import { ROM } from 'rcade';
function* script(): Generator {
  let n: number = 0;
  yield () => n++;
  debugger;
}
export default ROM.init({
  name: 'game', screen: { width: 8, height: 8 }, startup: () => ({ it: script() }), custom: (ram) => void ram.objects.it.next(),
});`;

test("under node --inspect, a debugger statement stops on the author's own line", async () => {
  const folder = new Folder({ 'game.ts': GAME });
  const run = folder.spawn(process.execPath, [
    '--inspect-brk=127.0.0.1:0',
    CLI,
    ...'run game.ts --display none --ticks 3'.split(' '),
  ]);
  const socket = new WebSocket(await until(() => /ws:\/\/\S+(?=\n)/.exec(run.stderr)?.[0]));
  onTestFinished(() => socket.terminate());
  const events = [];
  socket.on('message', (text) => events.push(JSON.parse(text)));
  await new Promise((resolve) => socket.once('open', resolve));
  const send = (method) => socket.send(JSON.stringify({ id: events.length, method }));
  const named = (method) => events.filter((event) => event.method === method).map(({ params }) => params);

  send('Debugger.enable');
  send('Runtime.runIfWaitingForDebugger');
  await until(() => named('Debugger.paused')[0]);
  send('Debugger.resume');
  const [{ location, functionName }] = (await until(() => named('Debugger.paused')[1])).callFrames;
  const { sourceMapURL } = named('Debugger.scriptParsed').find(({ scriptId }) => scriptId === location.scriptId);
  const map = new SourceMap(JSON.parse(Buffer.from(sourceMapURL.split(',')[1], 'base64')));
  const { originalSource, originalLine } = map.findEntry(location.lineNumber, location.columnNumber);
  expect([originalSource, originalLine + 1, functionName]).toEqual([
    pathToFileURL(folder.path('game.ts')).href,
    5,
    'script',
  ]);
});
