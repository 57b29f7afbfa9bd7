import { spawnSync } from 'node:child_process';

export function hasProgram(name) {
  return spawnSync(process.platform === 'win32' ? 'where' : 'which', [name]).status === 0;
}

export function hasSdl() {
  return spawnSync(process.execPath, ['-e', "require('@kmamal/sdl')"]).status === 0;
}

/** Skips a test, and says why, unless everything named is there. In CI nothing may be missing. */
export function need(context, things) {
  const missing = Object.keys(things).filter((name) => !things[name]);
  if (missing.length === 0) return;
  const reason = `needs ${missing.join(', ')}`;
  if (process.env.RCADE_NO_SKIP) throw new Error(reason);
  console.warn(`Skipped "${context.task.name}": it ${reason}.`);
  context.skip(reason);
}
