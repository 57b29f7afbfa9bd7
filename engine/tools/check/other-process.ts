import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { packageRoot } from '../../../common/node/package-root.js';
import type { Answer, Job } from './fresh-process.js';

/** A child process that stands in for somebody else's machine. Its folder, variables, time zone and language all differ. */
export class OtherProcess {
  #child: ChildProcess | undefined;

  play(job: Omit<Job, 'folder'>): Promise<Answer> {
    const folder = join(packageRoot(), 'dist/bin');
    this.#child ??= fork(join(folder, 'fresh-process.cjs'), {
      cwd: folder,
      env: { TZ: 'Pacific/Chatham' },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const child = this.#child.removeAllListeners('close').removeAllListeners('error');
    return new Promise((resolve, reject) => {
      child.once('message', resolve).once('error', reject);
      child.once('close', (status) => resolve({ error: `it exited with status ${status}.` }));
      child.send({ ...job, folder: process.cwd() } satisfies Job);
    });
  }

  close(): void {
    this.#child?.kill();
  }
}
