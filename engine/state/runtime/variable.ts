/** A local variable that closures share. The copier treats it as any other object. */
export class Variable {
  value: unknown;
  /** The variable's name until its declaration has run, and undefined afterwards. */
  pending: string | undefined;

  constructor(value?: unknown, pending?: string) {
    this.value = value;
    this.pending = pending;
  }

  /** The declaration assigns to this. */
  set initial(value: unknown) {
    this.value = value;
    this.pending = undefined;
  }

  /** Code that might run before the declaration uses this in place of `value`. */
  get checked(): unknown {
    check(this);
    return this.value;
  }

  set checked(value: unknown) {
    check(this);
    this.value = value;
  }
}

function check({ pending }: Variable): void {
  if (pending) throw new ReferenceError(`Cannot access '${pending}' before initialization`);
}
