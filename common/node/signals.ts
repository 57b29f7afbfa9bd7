import { closeSync, fstatSync } from 'node:fs';
import { isatty } from 'node:tty';

/**
 * The signals that ask a process to stop. Windows sends SIGHUP when its console closes, and SIGBREAK for Ctrl-Break.
 */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', ...(process.platform === 'win32' ? ['SIGBREAK'] : [])];

/** Listens for those signals. Returns a function that removes the listener. */
export function onStopSignal(listener: () => void): () => void {
  for (const signal of STOP_SIGNALS) process.on(signal, listener);
  process.off('exit', closeDeadTerminal).on('exit', closeDeadTerminal);
  return () => {
    for (const signal of STOP_SIGNALS) process.off(signal, listener);
  };
}

/** On a stop signal, calls `process.exit` so that exit listeners clean up. 130 is the usual status for an interrupt. */
export function exitOnStopSignal(): () => void {
  return onStopSignal(() => process.exit(130));
}

/** At exit, Node restores the terminal and aborts if it has hung up. Closing its descriptors first prevents that. */
function closeDeadTerminal(): void {
  for (const descriptor of [0, 1, 2])
    if (fstatSync(descriptor).isCharacterDevice() && !isatty(descriptor)) closeSync(descriptor);
}
