import { isObject } from '../../snapshot/constants.js';
import { describeValue } from '../../snapshot/outline.js';
import { follow, labelOf } from '../../snapshot/places.js';
import { childrenOf, differ, nameOf, type Path } from './tree.js';

/** How many more children each opening of a container shows. */
const PAGE = 100;

export interface TreeLine {
  readonly path: Path;
  readonly label: string;
  readonly value: unknown;
  readonly text: string;
  readonly open: boolean;
  /** Set if the last tick changed this, or anything inside it: what it was. */
  readonly was?: string;
  /** This line stands for the children of `path` that are not shown. */
  readonly more?: boolean;
}

/** Which parts of the RAM's tree are open, and the lines that this makes. */
export class Inspector {
  /** Goes up whenever something is opened or closed. */
  revision = 0;
  /** How many children are shown, by path. It lasts through ticks on which a path leads nowhere. */
  readonly #shown = new Map<string, number>([['objects', PAGE]]);

  toggle(path: Path): void {
    this.revision++;
    if (!this.#shown.delete(nameOf(path))) this.showMore(path);
  }

  showMore(path: Path): void {
    this.revision++;
    this.#shown.set(nameOf(path), 2 * (this.#shown.get(nameOf(path)) ?? PAGE / 2));
  }

  /** `before` is the tree one tick earlier, if that is known. */
  lines(tree: object, before: object | undefined): TreeLine[] {
    const lines: TreeLine[] = [];
    const add = (holder: object, earlier: unknown, above: Path, ancestors: readonly object[], room: number): void => {
      for (const [step, value] of childrenOf(holder)) {
        if (room-- === 0) {
          lines.push({ path: above, label: 'more', value: undefined, text: '', open: false, more: true });
          return;
        }
        const path = [...above, step];
        const old = follow(earlier, step);
        const shown = isObject(value) ? this.#shown.get(nameOf(path)) : undefined;
        const was = before && differ(value, old, ancestors) ? describeValue(old) : undefined;
        lines.push({ path, label: labelOf(step).replace(/^\./, ''), value, text: textOf(value), open: !!shown, was });
        if (shown) add(value as object, old, path, [...ancestors, value as object], shown);
      }
    };
    add(tree, before, [], [], Infinity);
    return lines;
  }
}

function textOf(value: unknown): string {
  const text = describeValue(value).replace(/^an? /, '').slice(0, 200);
  const owner = isObject(value) && text.startsWith('{') ? Object.getPrototypeOf(value)?.constructor?.name : undefined;
  return owner && owner !== 'Object' ? `${owner} ${text}` : text;
}
