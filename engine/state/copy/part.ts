/** Memory that several snapshots may share. A part keeps its parent alive. */
export interface Part {
  readonly bytes: number;
  /** The bytes of this part and of all its ancestors. */
  readonly chainBytes: number;
  readonly parent: Part | undefined;
}

/** A value in a record that keeps parts alive. */
export class PartOwner {
  readonly parts: readonly Part[];

  constructor(parts: readonly Part[]) {
    this.parts = parts;
  }
}
