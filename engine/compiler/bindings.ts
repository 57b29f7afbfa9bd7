// What the compile step needs to know about each variable.
import type { Reference, Scope, Variable } from 'eslint-scope';
import {
  above,
  contains,
  isFunction,
  isLoop,
  type Node,
  type NodeOf,
  ownerOf,
  parentOf,
  runsOnce,
  type Tree,
} from './tree.js';

/**
 * How a variable gets its first value.
 * - `lexical`: from a `let`, `const` or `class` declaration, before which it may not be used.
 * - `hoisted`: it is a `var` or a function, and exists from the start of its scope.
 * - `head`: before a body starts, as a parameter, a caught error or the variable of a loop.
 * - `self`: it is the name by which a function or class expression knows itself.
 */
export type Kind = 'lexical' | 'hoisted' | 'head' | 'self';

export const blockOf = (scope: Scope): Node => scope.block as Node;
export const identifierOf = (reference: Pick<Reference, 'identifier'>): NodeOf<'Identifier'> =>
  reference.identifier as NodeOf<'Identifier'>;

/** The scope of a field's initialiser has the initialiser as its block, even when that is a function. */
export const isFieldScope = ({ type }: Scope): boolean => String(type) === 'class-field-initializer';

export class Binding {
  readonly name: string;
  readonly scope: Scope;
  readonly kind: Kind;
  readonly references: readonly Reference[];
  /** The declarators, functions or classes that declare it. */
  readonly declarations: readonly Node[];
  /** Its name in each of those. */
  readonly identifiers: readonly Node[];
  readonly isReassigned: boolean;
  /** Whether there is only ever one of it, as for a top-level variable. */
  readonly isOfProgram: boolean;
  /** Its name in the compiled code. */
  local: string;
  /** Whether it is kept in a `Variable`, so that closures can share it. */
  isBoxed = false;
  /** Whether it is a local variable of a restorable generator, and so saved at each `yield`. */
  isSaved = false;
  readonly #variable: Variable;

  constructor(variable: Variable, scope: Scope) {
    this.#variable = variable;
    this.name = this.local = variable.name;
    this.scope = scope;
    this.references = variable.references;
    this.declarations = variable.defs.map(({ node }) => node);
    this.identifiers = variable.identifiers as Node[];
    this.kind = kindOf(variable, scope);
    // A factory is moved out of the function around it, where that function's own name means nothing.
    this.isOfProgram = !scope.functionExpressionScope && runsOnce(blockOf(scope));
    this.isReassigned = variable.defs.length > 1 || this.references.some((reference) => this.#reassigns(reference));
  }

  get isVar(): boolean {
    return this.#variable.defs.some(({ parent }) => parent?.type === 'VariableDeclaration' && parent.kind === 'var');
  }

  /** Whether it can still change after the function that declares it has returned. */
  get isAssignedByClosure(): boolean {
    return this.references.some((it) => it.isWrite() && it.from.variableScope !== this.scope.variableScope);
  }

  get isAssignable(): boolean {
    const isConstant = this.#variable.defs.some(
      ({ parent }) => parent?.type === 'VariableDeclaration' && !/^(var|let)$/.test(parent.kind),
    );
    return !isConstant && !this.isImport && this.kind !== 'self';
  }

  get isImport(): boolean {
    return this.#variable.defs[0]!.type === 'ImportBinding';
  }

  get isParameter(): boolean {
    return this.#variable.defs.some(({ type }) => type === 'Parameter');
  }

  /** Whether a node comes before the body of the function, `catch` or loop that this variable belongs to. */
  isInHead(node: Node): boolean {
    if (this.kind !== 'head') return false;
    const block = blockOf(this.scope) as Node & { body: Node };
    return block.type === 'ForStatement' ? contains(block.init!, node) : node.start < block.body.start;
  }

  /** Whether a node may run, or be captured, before this variable has its first value. */
  isEarly(node: Node): boolean {
    const declaration = this.declarations[0]!;
    if (this.kind === 'self') return !isFunction(declaration) && isInClassHead(node, declaration);
    const outermost = this.#outermostFunction(node) ?? node;
    const isHoisted = outermost.type === 'FunctionDeclaration';
    if (declaration.type === 'FunctionDeclaration' && this.kind === 'hoisted') {
      return isHoisted && parentOf(outermost) === parentOf(declaration) && outermost.start <= declaration.start;
    }
    const moment = isHoisted ? parentOf(outermost) : outermost;
    if (this.scope.type === 'switch' && !contains(above(declaration, ({ type }) => type === 'SwitchCase')!, moment))
      return true;
    return moment.start < this.#readyAt();
  }

  /** Whether a closure that uses the variable at this node must share it. If not, a copy of its value will do. */
  mustBeShared(node: Node): boolean {
    return this.isEarly(node) || (this.isReassigned && !this.#isSteadyInTurn(node));
  }

  /** Whether it can be put in a `Variable` with no change of meaning. */
  canBeBoxed(tree: Tree): boolean {
    const { parent } = this.#variable.defs[0]!;
    const keyword: string = parent?.type === 'VariableDeclaration' ? parent.kind : 'let';
    if (this.kind === 'self' || keyword.endsWith('using') || (keyword === 'const' && this.isReassigned)) return false;
    const block = blockOf(this.scope);
    if (block.type === 'SwitchStatement') {
      // The box is made before the whole statement, where it would hide another variable of its name.
      const isNamed = tree.bare
        .slice(block.discriminant.start, block.discriminant.end)
        .split(/[^\w$]/)
        .includes(this.name);
      return this.kind === 'lexical' && !isNamed;
    }
    return this.references.every((reference) => {
      const node = identifierOf(reference);
      if (this.isInHead(node)) return ownerOf(node) === ownerOf(this.identifiers[0]!);
      return !(block.type === 'CatchClause' && reference.init);
    });
  }

  #reassigns(reference: Reference): boolean {
    if (!reference.isWrite()) return false;
    const node = identifierOf(reference);
    if (!reference.init || node !== this.identifiers[0]) return true;
    // A `var` in a loop is one variable, however often it is declared.
    return this.isVar && above(node, (at) => isLoop(at) || at === blockOf(this.scope)) !== blockOf(this.scope);
  }

  /** Each turn of `for (let i = 0; i < n; i++)` has its own `i`, which does not change once the body has begun. */
  #isSteadyInTurn(node: Node): boolean {
    const loop = blockOf(this.scope);
    if (loop.type !== 'ForStatement' || !loop.update || !contains(loop.body, node)) return false;
    const isInUpdate = (write: Node): boolean => contains(loop.update!, write) && ownerOf(write) === ownerOf(loop);
    return this.references.every((it) => !it.isWrite() || it.init || isInUpdate(identifierOf(it)));
  }

  /** The position in the source from which the variable has its first value. */
  #readyAt(): number {
    const block = blockOf(this.scope);
    const name = this.identifiers[0]!;
    if (this.isParameter) return (block as NodeOf<'FunctionExpression'>).params.find((it) => contains(it, name))!.end;
    if (block.type === 'CatchClause' || block.type === 'ForInStatement' || block.type === 'ForOfStatement')
      return block.body.start;
    return this.declarations[0]!.end;
  }

  #outermostFunction(node: Node): Node | undefined {
    let outermost: Node | undefined;
    for (let at = parentOf(node); at && at !== blockOf(this.scope); at = parentOf(at))
      if (isFunction(at)) outermost = at;
    return outermost;
  }
}

function kindOf({ defs }: Variable, scope: Scope): Kind {
  if (scope.functionExpressionScope || scope.type === 'class') return 'self';
  if (scope.type === 'for' || scope.type === 'catch' || defs.some(({ type }) => type === 'Parameter')) return 'head';
  const { type, parent } = defs[0]!;
  return type === 'FunctionName' || (parent?.type === 'VariableDeclaration' && parent.kind === 'var')
    ? 'hoisted'
    : 'lexical';
}

/** A class knows its own name everywhere but in its `extends` clause and its computed keys. */
function isInClassHead(node: Node, declaration: Node): boolean {
  const { body } = declaration as NodeOf<'ClassExpression'>;
  return node.start < body.start || body.body.some((member) => 'key' in member && contains(member.key, node));
}

/** The variables of one module, and the ways to find them. */
export class Bindings {
  readonly #byScope = new Map<Scope, Binding[]>();
  readonly #scopes = new Map<Node, Scope>();
  readonly #declared = new Map<Node, Binding[]>();
  readonly #byIdentifier = new Map<Node, Binding>();
  readonly #references = new Map<Node, Reference>();

  constructor({ scopes }: Tree) {
    for (const scope of scopes) {
      // Where a node has several scopes, the innermost comes last.
      if (!isFieldScope(scope)) this.#scopes.set(blockOf(scope), scope);
      for (const reference of scope.references) this.#references.set(identifierOf(reference), reference);
      const bindings = scope.variables
        .filter(({ defs }) => defs.length > 0)
        .map((variable) => new Binding(variable, scope));
      this.#byScope.set(scope, bindings);
      for (const binding of bindings) {
        for (const reference of binding.references) this.#byIdentifier.set(identifierOf(reference), binding);
        if (scope.type === 'catch') this.#byIdentifier.set(binding.identifiers[0]!, binding);
        for (const node of binding.declarations) this.#declared.set(node, [...this.declaredBy(node), binding]);
      }
    }
  }

  scopeOf(node: Node): Scope | undefined {
    return this.#scopes.get(node);
  }

  /** The variables of the scope that a node opens. */
  inside(node: Node): readonly Binding[] {
    return this.#byScope.get(this.scopeOf(node)!) ?? [];
  }

  /** A function or class declares its own name first, and then any parameters. */
  declaredBy(node: Node): readonly Binding[] {
    return this.#declared.get(node) ?? [];
  }

  /** Undefined for a global, and for a name that refers to nothing, such as that of a function's parameter. */
  of(identifier: Node): Binding | undefined {
    return this.#byIdentifier.get(identifier);
  }

  referenceAt(identifier: Node): Reference | undefined {
    return this.#references.get(identifier);
  }

  /** The uses, inside a function or class, of local variables from outside it. */
  usesFromOutside(node: Node): { node: Node; binding: Binding; isWrite: boolean }[] {
    return this.scopeOf(node)!.through.flatMap((reference) => {
      const binding = this.of(identifierOf(reference));
      return binding && !binding.isOfProgram
        ? { node: identifierOf(reference), binding, isWrite: reference.isWrite() }
        : [];
    });
  }
}
