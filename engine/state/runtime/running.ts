/** What `Math.random` and the clocks give in a game that sets `deterministicGlobals`. */
export interface GameGlobals {
  random(): number;
  /** Milliseconds since tick 0. */
  now(): number;
}

/**
 * Whether `startup` or `custom` is running. A function made in them is part of the game's state, and a snapshot copies
 * it. A function made at any other time, such as while a module loads, is part of the program, and snapshots share it.
 */
export const running: { inGame: boolean; globals: GameGlobals | undefined } = { inGame: false, globals: undefined };

/** Runs `startup` or `custom`. `globals` is undefined unless the ROM sets `deterministicGlobals`. */
export function runAsGame<T>(globals: GameGlobals | undefined, code: () => T): T {
  const { inGame, globals: outer } = running;
  running.inGame = true;
  running.globals = globals;
  try {
    return code();
  } finally {
    running.inGame = inGame;
    running.globals = outer;
  }
}

/** What the compiled modules that have been loaded so far are known to do. */
export const seen = {
  /** Whether one of them uses `Symbol`, so that its objects may have symbol keys. */
  symbols: false,
};
