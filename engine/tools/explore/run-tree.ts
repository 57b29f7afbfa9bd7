import type { Row } from '../../../inputs/row.js';

/** A state that the search can return to. The runs form a tree, so each node holds only the rows since its parent. */
export interface RunNode {
  readonly id: number;
  readonly parent: RunNode | undefined;
  /** Counted from the first tick of the search's runs, which is not 0 if they start from a checkpoint. */
  readonly tick: number;
  readonly rows: readonly Row[];
  /** The style of play that found this state, which may well go on to find the next. */
  readonly style: number;
}

export const ROOT: RunNode = { id: 0, parent: undefined, tick: 0, rows: [], style: 0 };

/** The rows that lead from an ancestor to this node. */
export function rowsTo(node: RunNode, ancestor: RunNode = ROOT): Row[] {
  const parts: (readonly Row[])[] = [];
  for (let at = node; at !== ancestor && at.parent; at = at.parent) parts.push(at.rows);
  return parts.reverse().flat();
}
