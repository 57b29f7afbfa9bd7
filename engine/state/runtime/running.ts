/** What a run gives compiled code in place of the host's random numbers, clocks and timers. */
export interface GameGlobals {
  random(): number;
  /** Milliseconds since tick 0. */
  now(): number;
  /** There are none while modules load, or in a replay of format 1 or 2. Code may then use the host's. */
  readonly timers?: GameTimers;
}

export interface GameTimers {
  set(callback: unknown, delay: unknown, values: unknown[], repeats: boolean): number;
  clear(id: unknown): void;
}

interface Running {
  /**
   * Whether `startup` or `custom` is running. A snapshot copies a function that is made in them. A function made at
   * any other time, such as while a module loads, keeps its identity.
   */
  inGame: boolean;
  globals: GameGlobals | undefined;
  /** The first use in this call of something that cannot replay. It fails the call even if the game catches it. */
  fault: Error | undefined;
}

export const running: Running = { inGame: false, globals: undefined, fault: undefined };

/** Runs `startup` or `custom`. Without `globals`, they get the host's own. */
export function runAsGame<T>(globals: GameGlobals | undefined, code: () => T): T {
  const { inGame, globals: outer, fault } = running;
  running.inGame = true;
  running.globals = globals;
  running.fault = undefined;
  try {
    const result = code();
    if (running.fault) throw running.fault;
    return result;
  } finally {
    running.inGame = inGame;
    running.globals = outer;
    running.fault = fault;
  }
}

/** Terminated code skips every `finally`, so this does what that of `runAsGame` would have done. */
export function abandonGame(): void {
  Object.assign(running, { inGame: false, globals: undefined, fault: undefined });
}

/** What the compiled modules that have been loaded so far are known to do. */
export const seen = {
  /** Whether one of them uses `Symbol`, so that its objects may have symbol keys. */
  symbols: false,
  /** The names of the fields that the game's own modules assign to. */
  fields: new Set<string>(),
};

export function assignsFields(names: readonly string[]): void {
  for (const name of names) seen.fields.add(name);
}
