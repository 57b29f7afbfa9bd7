import MagicString from 'magic-string';
import type * as runtime from '../state/runtime/index.js';
import { PREFIX } from '../state/runtime/names.js';
import type { Node, NodeOf, Tree } from './tree.js';

export type RuntimeName = keyof typeof runtime;

export const literal: (value: unknown) => string = JSON.stringify;

const RENAMED = /\d$|_default$/;

/** Where a module's source came from. */
export interface Origin {
  /** Letters and digits that keep this module's added variables apart from those of others in the same scope. */
  readonly id?: string;
  /** Whether it is a part of an npm package. */
  readonly isPackage?: boolean;
  /** The variables that a bundler has made to stand for the CommonJS modules that it imports. */
  readonly namespaces?: readonly string[];
  /** The author's `file:line` for a position in the source. */
  readonly placeAt: (offset: number) => string;
  /** The author's file for a position. It is empty for a bundler's own code. */
  readonly fileAt: (offset: number) => string;
  /** The author's name for the variable at a position, which now has this `name`, if that is known. */
  readonly nameAt?: (offset: number, name: string) => string | undefined;
}

/**
 * The source with the edits made so far. Children are edited before their parent, so each later edit goes around the
 * earlier ones. Nearly all code stays where its author put it, which keeps the source map exact.
 */
export class Output {
  readonly text: MagicString;
  /** What the compiled code needs from the runtime. */
  readonly imports = new Set<RuntimeName>();
  /** The top-level variables that it needs. */
  readonly globals = new Set<string>();
  /** For each path, the variable that must hold it. */
  readonly files = new Map<string, string>();
  /** The author's `file:line` for a node. */
  readonly placeOf: (node: Node) => string;
  /** The name that the author gave a variable, which a bundler may have changed. */
  readonly sourceNameOf: (identifier: NodeOf<'Identifier'>) => string;
  readonly namespaces: readonly string[];
  readonly #bare: string;
  readonly #id: string;
  readonly #fileAt: Origin['fileAt'];

  constructor(
    source: string,
    { bare }: Tree,
    { id = '', isPackage, namespaces = [], placeAt, fileAt, nameAt }: Origin,
  ) {
    this.text = new MagicString(source);
    this.namespaces = namespaces;
    this.#bare = bare;
    this.#id = id;
    this.#fileAt = fileAt;
    this.placeOf = (node) => placeAt(node.start);
    // A package's own source map may lead further back than its files, so it is asked only about a bundler's names.
    this.sourceNameOf = ({ name, start }) => ((!isPackage || RENAMED.test(name)) && nameAt?.(start, name)) || name;
  }

  /** The name by which compiled code knows a part of the runtime. */
  use(name: RuntimeName): string {
    this.imports.add(name);
    return PREFIX + name;
  }

  /** The variable that holds the path of the file that a node came from. */
  fileOf(node: Node): string {
    const file = this.#fileAt(node.start);
    if (!this.files.has(file)) this.files.set(file, this.global(`file${this.#id}${this.files.size}`));
    return this.files.get(file)!;
  }

  /** A name for a local variable that serves one node. */
  local(purpose: string, node: Node): string {
    return `${PREFIX}${purpose}${node.start}_${node.end - node.start}`;
  }

  /** The same for a name at the top level. */
  unique(purpose: string, node: Node): string {
    return this.local(purpose + this.#id, node);
  }

  /** The same for a top-level variable, which this also declares. */
  global(purpose: string, node?: Node): string {
    const name = node ? this.unique(purpose, node) : PREFIX + purpose;
    this.globals.add(name);
    return name;
  }

  wrap({ start, end }: Pick<Node, 'start' | 'end'>, before: string, after = ''): void {
    // The space keeps a name apart from a keyword, as in `return(x)`.
    this.text.prependRight(start, /[\w$]/.test(this.#bare[start - 1] ?? '') ? ` ${before}` : before);
    this.text.appendLeft(end, after);
  }

  /** Adds code just inside the braces of a block. */
  wrapInside(block: Node, first: string, last = ''): void {
    if (first) this.text.prependLeft(this.find('{', block.start) + 1, first);
    if (last) this.text.appendRight(block.end - 1, last);
  }

  replace({ start, end }: Pick<Node, 'start' | 'end'>, text: string): void {
    if (end > start) this.text.update(start, end, text);
  }

  /** Replaces the first piece of punctuation or keyword of this text from a position on. */
  replaceToken(token: string, from: number, text: string): void {
    const start = this.find(token, from);
    this.replace({ start, end: start + token.length }, text);
  }

  find(token: string, from: number): number {
    return this.#bare.indexOf(token, from);
  }

  findLast(token: string, before: number): number {
    return this.#bare.lastIndexOf(token, before - token.length);
  }

  /** A node's code as it is now. */
  read({ start, end }: Node): string {
    return this.text.slice(start, end);
  }

  /** Replaces a node with all of its edits, and returns its code so that it can be put elsewhere. */
  take(node: Node, replacement: string): string {
    const code = this.read(node);
    this.text.overwrite(node.start, node.end, replacement);
    return code;
  }
}
