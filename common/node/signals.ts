import { closeSync, fstatSync } from 'node:fs';
import { createRequire } from 'node:module';

/** The ways in which a process is asked to stop. Windows sends SIGHUP when its console closes, and SIGBREAK for Ctrl-Break. */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', ...(process.platform === 'win32' ? ['SIGBREAK'] : [])];

/** Returns a function that stops the listening. */
export function onStopSignal(listener: () => void): () => void {
  for (const signal of STOP_SIGNALS) process.on(signal, listener);
  process.off('exit', closeDeadTerminal).on('exit', closeDeadTerminal);
  return () => {
    for (const signal of STOP_SIGNALS) process.off(signal, listener);
  };
}

/** Leaves through `exit`, whose listeners tidy up, with the status that shells give an interrupted command. */
export function exitOnStopSignal(): () => void {
  return onStopSignal(() => process.exit(130));
}

/** On its way out Node restores the terminal, and aborts if that has hung up. It leaves a closed descriptor alone. */
function closeDeadTerminal(): void {
  // Loaded only now, since it is slow to load and most commands never come here.
  const { isatty }: typeof import('node:tty') = createRequire(import.meta.url)('node:tty');
  for (const descriptor of [0, 1, 2])
    if (fstatSync(descriptor).isCharacterDevice() && !isatty(descriptor)) closeSync(descriptor);
}
