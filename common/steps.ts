/** Long work that can be spread over frames. Each step takes a fraction of a millisecond. */
export type Steps<T> = Generator<void, T, void>;

/** Runs all of the steps now. */
export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Runs steps for as long as there is time. Returns the result once they have ended. */
export function proceed<T>(steps: Steps<T>, hasTime: () => boolean): IteratorReturnResult<T> | undefined {
  while (hasTime()) {
    const step = steps.next();
    if (step.done) return step;
  }
  return undefined;
}

/** The same steps, each run through `around`. */
export function* eachStep<T>(steps: Steps<T>, around: <R>(step: () => R) => R): Steps<T> {
  for (;;) {
    const step = around(() => steps.next());
    if (step.done) return step.value;
    yield;
  }
}
