import { BaseWait } from '../../helpers/waits.js';
import {
  childrenOf,
  describeValue,
  differ,
  follow,
  isContainer,
  labelOf,
  nameOf,
  type Path,
} from '../../state/inspect/index.js';

/** How many children a container shows when it is opened. Each "show more" doubles that. */
const FIRST_PAGE = 100;

export interface TreeLine {
  readonly path: Path;
  readonly label: string;
  readonly value: unknown;
  readonly text: string;
  readonly open: boolean;
  /** The previous value, if the last tick changed this value or anything inside it. */
  readonly was?: string;
  /** Whether this is the "show more" line, for the children of `path` that are not shown. */
  readonly more?: boolean;
}

/** Remembers which parts of the RAM's tree are open, and lists the lines to show. */
export class Inspector {
  /** Increases whenever something is opened or closed. */
  revision = 0;
  /** How many children are shown, by path. A path stays open through ticks on which it leads nowhere. */
  readonly #shown = new Map<string, number>([['objects', FIRST_PAGE]]);

  toggle(path: Path): void {
    this.revision++;
    if (!this.#shown.delete(nameOf(path))) this.showMore(path);
  }

  showMore(path: Path): void {
    this.revision++;
    this.#shown.set(nameOf(path), 2 * (this.#shown.get(nameOf(path)) ?? FIRST_PAGE / 2));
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
        const shown = isContainer(value) ? this.#shown.get(nameOf(path)) : undefined;
        const was = before && differ(value, old, ancestors) ? describeValue(old) : undefined;
        lines.push({ path, label: labelOf(step).replace(/^\./, ''), value, text: textOf(value), open: !!shown, was });
        if (shown) add(value as object, old, path, [...ancestors, value as object], shown);
      }
    };
    add(tree, before, [], [], Infinity);
    return lines;
  }
}

/** A short description. An instance gets its class's name, and so does a wait, which is not a real generator. */
function textOf(value: unknown): string {
  const text = describeValue(value).replace(/^an? /, '');
  if (value instanceof BaseWait) return `${value.constructor.name} { ${Object.keys(value).join(', ')} }`;
  const owner =
    isContainer(value) && text.startsWith('{') ? Object.getPrototypeOf(value)?.constructor?.name : undefined;
  return (owner && owner !== 'Object' ? `${owner} ${text}` : text).slice(0, 200);
}
