import { BaseWait } from '../../helpers/waits.js';
import {
  childrenOf,
  describeValue,
  differ,
  isContainer,
  labelOf,
  nameOf,
  type Path,
  valueAt,
} from '../../state/inspect/index.js';
import { residentsOf, type Tree } from './tree.js';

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

interface Listed {
  readonly line: TreeLine;
  readonly ancestors: readonly object[];
}

/** Remembers which parts of the RAM's tree are open, and lists the lines to show. */
export class Inspector {
  /** Increases whenever something is opened or closed. */
  revision = 0;
  /** How many children are shown, by path. A path stays open through ticks on which it leads nowhere. */
  readonly #shown = new Map<string, number>();

  toggle(path: Path): void {
    this.revision++;
    this.#shown.set(nameOf(path), this.#shownAt(path) > 0 ? 0 : FIRST_PAGE);
  }

  showMore(path: Path): void {
    this.revision++;
    this.#shown.set(nameOf(path), 2 * this.#shownAt(path));
  }

  /** `before` gives the tree one tick earlier, if that is known. Asking for either tree puts the other out of date. */
  lines(tree: () => Tree, before?: () => Tree): TreeLine[] {
    const present = tree();
    const listed = this.#list(present);
    if (!before) return listed.map(({ line }) => line);
    const past = before();
    const olds = listed.map(({ line }) => valueAt(past, line.path));
    const [texts, residents] = [olds.map(describeValue), residentsOf(past)];
    tree();
    return listed.map(({ line, ancestors }, index) =>
      !line.more && differ(line.value, olds[index], ancestors, residents) ? { ...line, was: texts[index] } : line,
    );
  }

  #list(tree: Tree): Listed[] {
    const listed: Listed[] = [];
    const add = (holder: object, above: Path, ancestors: readonly object[], room: number): void => {
      for (const [step, value] of childrenOf(holder)) {
        if (room-- === 0) {
          const line = { path: above, label: 'more', value: undefined, text: '', open: false, more: true };
          listed.push({ line, ancestors });
          return;
        }
        const path = [...above, step];
        const shown = isContainer(value) ? this.#shownAt(path) : 0;
        const label = isFile(path) ? String(step) : labelOf(step).replace(/^\./, '');
        listed.push({ line: { path, label, value, text: textOf(value), open: shown > 0 }, ancestors });
        if (shown > 0) add(value as object, path, [...ancestors, value as object], shown);
      }
    };
    add(tree, [], [], Infinity);
    return listed;
  }

  /** The game's own objects and variables start open. */
  #shownAt(path: Path): number {
    const startsOpen = isFile(path) || ['objects', 'modules'].includes(nameOf(path));
    return this.#shown.get(nameOf(path)) ?? (startsOpen ? FIRST_PAGE : 0);
  }
}

function isFile(path: Path): boolean {
  return path.length === 2 && path[0] === 'modules';
}

/** A short description. An instance gets its class's name, and so does a wait, which is not a real generator. */
function textOf(value: unknown): string {
  const text = describeValue(value).replace(/^an? /, '');
  if (value instanceof BaseWait) return `${value.constructor.name} { ${Object.keys(value).join(', ')} }`;
  const owner =
    isContainer(value) && text.startsWith('{') ? Object.getPrototypeOf(value)?.constructor?.name : undefined;
  return (owner && owner !== 'Object' ? `${owner} ${text}` : text).slice(0, 200);
}
