/** Memory that several states may share. It keeps its parent alive. */
export interface Part {
  readonly bytes: number;
  /** With those of all its ancestors. */
  readonly chainBytes: number;
  readonly parent: Part | undefined;
}
