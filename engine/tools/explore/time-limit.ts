import { createContext, Script } from 'node:vm';
import { codeOf } from '../../../common/node/disk.js';
import { abortCall, gameCall } from '../../core/game-call.js';

const CALL = new Script('work()');
const context = createContext();

/**
 * Runs work that game code could keep from ever returning, and returns whether it finished. If it did not, it was
 * stopped with no `finally` block run, so the machine that it used is of no more use.
 */
export function finishesWithin(seconds: number, work: () => void, { stopsOnCtrlC = false } = {}): boolean {
  context.work = work;
  const { console } = globalThis;
  try {
    CALL.runInContext(context, {
      timeout: Math.ceil(1000 * seconds),
      breakOnSigint: stopsOnCtrlC,
      displayErrors: false,
    });
    return true;
  } catch (error) {
    const wasInterrupted = codeOf(error) === 'ERR_SCRIPT_EXECUTION_INTERRUPTED';
    if (!wasInterrupted && codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    if (gameCall.current) abortCall(gameCall.current, error);
    globalThis.console = console;
    // The program's own handler did not get the signal.
    if (wasInterrupted && !process.emit('SIGINT', 'SIGINT')) process.exit(130);
    return false;
  } finally {
    context.work = undefined;
  }
}
