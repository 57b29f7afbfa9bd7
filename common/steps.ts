/** Long work that can be spread over frames. Each step takes a fraction of a millisecond. */
export type Steps<T> = Generator<void, T, void>;

/** Runs all of the steps now. */
export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The same steps, each run through `around`. */
export function* eachStep<T>(steps: Steps<T>, around: <R>(step: () => R) => R): Steps<T> {
  for (;;) {
    const step = around(() => steps.next());
    if (step.done) return step.value;
    yield;
  }
}
