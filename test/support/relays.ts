import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/** Stands in for Cloudflare's static assets. */
const ASSETS = `import page from 'index.html';
  export default { fetch: () => new Response(page, { headers: { 'content-type': 'text/html; charset=utf-8' } }) };`;

/**
 * Runs a folder from `rcade build --cloudflare` on workerd, as its wrangler.jsonc describes it. Objects are stored in
 * its `objects` folder. The Worker cannot reach any network. `entry` names a module to run in place of the Worker's own.
 */
export async function startWorkerd(folder, port = 0, entry = undefined) {
  const config = JSON.parse(readFileSync(join(folder, 'wrangler.jsonc'), 'utf8'));
  const { bindings } = config.durable_objects;
  const date = `compatibilityDate = "${config.compatibility_date}"`;
  const modules = [...(entry ? [entry] : []), config.main].map(
    (name) => `(name = "${name}", esModule = embed "${name}")`,
  );
  mkdirSync(join(folder, 'objects'), { recursive: true });
  writeFileSync(join(folder, 'assets.js'), ASSETS);
  writeFileSync(
    join(folder, 'workerd.capnp'),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      sockets = [(name = "http", address = "127.0.0.1:${port}", http = (), service = "main")],
      services = [
        (name = "internet", network = (allow = [])),
        (name = "disk", disk = (path = "objects", writable = true)),
        (name = "assets", worker = (${date}, modules = [
          (name = "assets.js", esModule = embed "assets.js"),
          (name = "index.html", text = embed "${config.assets.directory}/index.html")])),
        (name = "main", worker = (${date}, modules = [${modules}],
          durableObjectStorage = (localDisk = "disk"),
          durableObjectNamespaces = [${config.migrations[0].new_sqlite_classes.map((name) => `(className = "${name}", uniqueKey = "${name}", enableSql = true)`)}],
          bindings = [(name = "${config.assets.binding}", service = "assets"),
            ${bindings.map(({ name, class_name }) => `(name = "${name}", durableObjectNamespace = "${class_name}")`)}])),
      ]);`,
  );
  // The package's command is a wrapper, which a SIGKILL would not get past.
  const program = createRequire(join(process.cwd(), 'package.json'))('workerd').default;
  const child = spawn(program, ['serve', 'workerd.capnp', '--control-fd=3'], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  return serverOf(child, child.stdio[3], (line) => `http://127.0.0.1:${line.port}/`);
}

/** Runs `rcade relay` on the same folder. */
export function startNodeRelay(folder, port = 0) {
  const args = `relay --json --port ${port} --pages public --data objects`.split(' ');
  const child = spawn(process.execPath, [join(process.cwd(), 'dist/bin/rcade.cjs'), ...args], { cwd: folder });
  return serverOf(child, child.stdout, (line) => line.url);
}

async function serverOf(child, announcements, urlIn) {
  const server = { stderr: '', pid: child.pid };
  child.stderr.on('data', (text) => Object.assign(server, { stderr: server.stderr + text }));
  const closed = once(child, 'close');
  const failure = closed.then(() => Promise.reject(new Error(server.stderr)));
  const url = urlIn(JSON.parse((await Promise.race([once(announcements, 'data'), failure]))[0]));
  const kill = () => Promise.all([child.kill('SIGKILL'), closed]);
  return Object.assign(server, { url, port: Number(new URL(url).port), kill });
}
