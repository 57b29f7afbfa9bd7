import type { Stop } from '../state/runtime/names.js';
import type { Output } from './output.js';
import type { Plan } from './plan.js';
import type { FunctionNode, Node } from './tree.js';
import { type Span, STEP, spansOf } from './yields.js';

/** One generator that is being rewritten, and the tests by which its code finds the way back to a `yield`. */
export class Resumption {
  readonly node: FunctionNode;
  readonly plan: Plan;
  readonly out: Output;
  /** The variables that the rewriting has added, each with its purpose. */
  readonly purposes = new Map<string, string>();
  /** The key under which a `yield` saves each of those. */
  readonly keys = new Map<string, string>();
  /** The places at which the generator can wait: its start, and then each `yield`. */
  readonly stops: Stop[] = [];
  /** Whether there is a `yield` in a `finally` block. */
  readonly yieldsInFinally: boolean;
  /** The `break` and `continue` statements that leave each `try` statement with such a block. */
  readonly jumps = new Map<Node, Node[]>();
  /** The operands that have been rewritten to keep their value, each with the code that gives it again. */
  readonly kept = new Map<Node, string>();
  readonly #spans: ReadonlyMap<Node, Span>;

  constructor(node: FunctionNode, plan: Plan, out: Output) {
    this.node = node;
    this.plan = plan;
    this.out = out;
    this.#spans = spansOf(node, plan.contentsOf(node));
    this.yieldsInFinally = [...this.#spans.keys()].some(
      (it) => it.type === 'TryStatement' && this.yields(it.finalizer),
    );
  }

  yields(node: Node | null | undefined): boolean {
    return this.#spans.has(node!);
  }

  span(node: Node): Span {
    return this.#spans.get(node)!;
  }

  /** Code that tests whether the generator is on its way to a `yield` that comes after this node. */
  isPast(node: Node): string {
    return this.yields(node) ? `${STEP} > ${this.span(node).last}` : STEP;
  }

  /** Code that tests whether it is on its way to a `yield` inside this node. */
  isWithin(node: Node): string {
    return this.yields(node) ? `${STEP} >= ${this.span(node).first} && ${STEP} <= ${this.span(node).last}` : 'false';
  }

  /** The variable in which a node keeps a value while the generator is suspended. */
  variableFor(node: Node, purpose = 'operand'): string {
    const name = this.out.local(purpose, node);
    this.purposes.set(name, purpose);
    return name;
  }

  /** Makes an expression give `instead`, and do nothing, when the generator has been past it. */
  skip(node: Node, instead = 'true'): void {
    this.out.wrap(node, `(${this.isPast(node)} ? ${instead} : (`, '))');
  }
}
