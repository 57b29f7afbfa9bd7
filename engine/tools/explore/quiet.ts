import { Console } from 'node:console';

const SILENT = Object.fromEntries(Object.keys(new Console(process.stderr)).map((method) => [method, () => {}]));

/** Runs game code with the console turned off, because a search would repeat each of its messages thousands of times. */
export function quietly<T>(work: () => T): T {
  const { console } = globalThis;
  globalThis.console = { ...console, ...SILENT };
  try {
    return work();
  } finally {
    globalThis.console = console;
  }
}
