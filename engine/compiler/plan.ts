// Decides what happens to each function and variable, before anything is rewritten.
import { PREFIX } from '../state/runtime/names.js';
import { type Binding, Bindings, blockOf, identifierOf, isFieldScope } from './bindings.js';
import { Surroundings, thisOwnerOf } from './surroundings.js';
import {
  above,
  contains,
  type FunctionNode,
  isCallee,
  isClass,
  isFunction,
  isMadeOnce,
  memberOf,
  type Node,
  nameOf,
  ownerOf,
  parentOf,
  propertyOf,
  runsOnce,
  type Tree,
} from './tree.js';
import { whyNotResumable } from './yields.js';

/** Something that a closure takes from outside, and the function that it belongs to. */
export interface Capture {
  readonly binding: Binding | 'this';
  readonly owner: Node | undefined;
}

/** Code that is moved into a factory: a whole function, or the body of a generator. */
export interface Closure {
  readonly node: FunctionNode;
  readonly isBody: boolean;
  readonly uses: ReturnType<Bindings['usesFromOutside']>;
  /** Outermost first. */
  readonly captures: readonly Capture[];
  /** The functions further out of which it must know whether they were called by the game. */
  readonly flags: Set<Node>;
}

export class Plan {
  readonly tree: Tree;
  readonly bindings: Bindings;
  readonly surroundings: Surroundings;
  readonly closures = new Map<Node, Closure>();
  /** The body of each generator function that is made restorable. */
  readonly generators = new Map<Node, Closure>();
  /** For a function that cannot be restored, the reason. */
  readonly refusedFunctions = new Map<Node, string>();
  /** The same for a function whose generators cannot be. */
  readonly refusedGenerators = new Map<Node, string>();
  /** The functions that must record whether they were called by the game. */
  readonly flagged = new Set<Node>();
  /** The node at whose start each closure's factory is put. It is the nearest whose code runs only once. */
  readonly homes = new Map<Closure, Node>();
  readonly #homeNodes = new Set<Node>();
  readonly #sites = new Map<Node, Closure[]>();
  readonly #briefMethods: readonly string[];
  /** The functions, classes and yields that are directly inside each function. */
  readonly #contents = new Map<Node | undefined, Node[]>();

  constructor(tree: Tree, briefMethods: readonly string[]) {
    this.tree = tree;
    this.bindings = new Bindings(tree);
    this.surroundings = new Surroundings(tree);
    this.#briefMethods = briefMethods;
    for (const node of tree.nodes) {
      if (!isFunction(node) && !isClass(node) && node.type !== 'YieldExpression') continue;
      const owner = ownerOf(node);
      if (!this.#contents.has(owner)) this.#contents.set(owner, []);
      this.#contents.get(owner)!.push(node);
    }
    const functions = tree.nodes.filter(isFunction);
    for (const node of functions) if (this.#mayBeKept(node)) this.#planFunction(node);
    for (const node of tree.nodes) {
      if (!isClass(node) && !this.refusedFunctions.has(node)) continue;
      for (const { binding } of this.bindings.usesFromOutside(node)) this.#planValueOf(binding);
    }
    for (const node of functions) if (node.generator && !node.async) this.#planGenerator(node);
    const all = [...this.closures.values(), ...this.generators.values()];
    for (const closure of all) this.#planFlags(closure);
    for (const closure of all.sort((a, b) => a.node.start - b.node.start)) this.#planHome(closure);
  }

  isHome(node: Node): boolean {
    return this.#homeNodes.has(node);
  }

  /** The closures that a function or class makes, without those that these make in turn. */
  sitesIn(node: Node): readonly Closure[] {
    return this.#sites.get(node) ?? [];
  }

  contentsOf(node: Node): readonly Node[] {
    return this.#contents.get(node) ?? [];
  }

  /** A generator's own variables, in all of its blocks. */
  localsOf(node: FunctionNode): Binding[] {
    const scopes = [this.bindings.scopeOf(node)!];
    for (const scope of scopes)
      scopes.push(...scope.childScopes.filter((it) => it.variableScope === scopes[0] && !it.functionExpressionScope));
    return scopes.flatMap((scope) => this.bindings.inside(blockOf(scope)));
  }

  #planHome(closure: Closure): void {
    const { node, isBody } = closure;
    const home = above(node, (at, child) => canOpen(at, child) && runsOnce(at))!;
    const isOutOfReach = (binding: Binding | undefined): boolean =>
      binding?.isOfProgram === true && !contains(blockOf(binding.scope), home);
    const outer = this.bindings.scopeOf(node)!.through.map((reference) => this.bindings.of(identifierOf(reference)));
    if (this.surroundings.isTiedToLocalClass(node) || outer.some(isOutOfReach)) return;
    // The code of a function's body is opened by the function.
    const opener = home.type === 'BlockStatement' && isFunction(parentOf(home)) ? parentOf(home) : home;
    this.homes.set(closure, opener);
    this.#homeNodes.add(opener);
    for (let at: Node = isBody ? node : parentOf(node); at; at = parentOf(at)) {
      if (!isFunction(at) && !isClass(at)) continue;
      if (!this.#sites.has(at)) this.#sites.set(at, []);
      this.#sites.get(at)!.push(closure);
      if (this.closures.has(at)) break;
    }
  }

  /** Whether a function is made more than once, and may be used for more than calling it there and then. */
  #mayBeKept(node: FunctionNode): boolean {
    const parent = parentOf(node);
    if (isMadeOnce(node) || memberOf(node)?.type === 'MethodDefinition') return false;
    const names = this.bindings.declaredBy(node).filter((binding) => !binding.isParameter);
    if (parent.type === 'VariableDeclarator' && parent.id.type === 'Identifier')
      names.push(...this.bindings.declaredBy(parent));
    else if (node.type !== 'FunctionDeclaration' && !isCallee(node) && !this.#isBriefCallback(node)) return true;
    if (node.type === 'FunctionDeclaration' && names.length === 0) return true;
    return names.some(
      (it) => it.isReassigned || it.references.some((use) => !use.init && !isCallee(identifierOf(use))),
    );
  }

  #isBriefCallback(node: FunctionNode): boolean {
    const call = parentOf(node);
    if (call.type !== 'CallExpression' || call.callee.type !== 'MemberExpression') return false;
    const { object } = call.callee;
    const method = propertyOf(call.callee)!;
    const isOfEngine = object.type === 'Identifier' && !this.bindings.of(object);
    if (isOfEngine && this.#briefMethods.includes(`${object.name}.${method}`)) return true;
    return call.arguments[0] === node && this.#briefMethods.includes(method);
  }

  #planFunction(node: FunctionNode): void {
    if (this.closures.has(node) || this.refusedFunctions.has(node)) return;
    const closure = this.#closureOf(node, false);
    const reason = this.surroundings.whyTied(node) ?? this.#whyNotMovable(node) ?? this.#whyNotShareable(closure);
    if (reason) this.refusedFunctions.set(node, reason);
    else this.#accept(closure, this.closures);
  }

  #whyNotMovable(node: FunctionNode): string | undefined {
    const parent = parentOf(node);
    const isAccessor = (memberOf(node)?.kind ?? 'init') !== 'init';
    if (isAccessor && nameOf(node) === undefined) return 'is a getter or setter with a computed name';
    if (parent.type === 'PropertyDefinition' && nameOf(node) === undefined) return 'is in a field with a computed name';
    if (node.type !== 'FunctionDeclaration') return undefined;
    if (parent.type === 'SwitchCase') return 'is declared directly in a switch statement';
    const { declarations } = this.bindings.declaredBy(node)[0]!;
    const isTwice = declarations.some(
      (it) => it !== node && it.type === 'FunctionDeclaration' && parentOf(it) === parent,
    );
    return isTwice ? 'is declared twice' : undefined;
  }

  #whyNotShareable({ uses }: Closure): string | undefined {
    const stuck = uses.find(({ node, binding }) => binding.mustBeShared(node) && !this.#canBeBoxed(binding));
    return stuck && `shares the variable "${stuck.binding.name}" in a way that rcade cannot follow`;
  }

  #planGenerator(node: FunctionNode): void {
    const body = this.#closureOf(node, true);
    const locals = this.localsOf(node);
    const reason =
      this.surroundings.whyTied(node) ??
      whyNotResumable(node, this.contentsOf(node), this.bindings, this.surroundings) ??
      this.#whyNotShareable(body) ??
      this.#whyNotSaveable(node, locals);
    if (reason) {
      this.refusedGenerators.set(node, reason);
      return;
    }
    this.#accept(body, this.generators);
    // They all move to one scope, so no two may have the same name, and none may hide a variable from outside.
    const taken = new Set(this.bindings.scopeOf(node)!.through.map((reference) => identifierOf(reference).name));
    for (const binding of locals) {
      binding.isSaved = true;
      if (needsCheck(binding)) this.#box(binding);
      if (taken.has(binding.name)) binding.local = `${binding.name}${PREFIX}${binding.declarations[0]!.start}`;
      taken.add(binding.name);
    }
  }

  /** Each resumption is a new call with new variables, so every function in a generator must be a closure. */
  #whyNotSaveable(node: FunctionNode, locals: readonly Binding[]): string | undefined {
    for (const inner of this.contentsOf(node).filter(isFunction)) {
      this.#planFunction(inner);
      const reason = this.refusedFunctions.get(inner);
      if (reason) return `contains a function that ${reason}`;
    }
    const isStuck = (binding: Binding): boolean => {
      if (binding.kind === 'head' && needsCheck(binding)) return true;
      const isUsing = binding.declarations.some((it) => /using/.test(String((parentOf(it) as { kind?: string }).kind)));
      return isUsing || ((binding.isReassigned || needsCheck(binding)) && !this.#canBeBoxed(binding));
    };
    const stuck = locals.find(isStuck);
    return stuck && `uses the variable "${stuck.name}" in a way that rcade cannot follow`;
  }

  #closureOf(node: FunctionNode, isBody: boolean): Closure {
    const uses = this.bindings
      .usesFromOutside(node)
      .filter((use) => (isBody ? contains(node.body, use.node) : blockOf(use.binding.scope) !== node));
    const captures: Capture[] = Array.from(new Set(uses.map(({ binding }) => binding)), (binding) => ({
      binding,
      owner: binding.scope.variableScope.type === 'module' ? undefined : ownerOfScope(binding),
    }));
    if (node.type === 'ArrowFunctionExpression' && this.surroundings.uses(node, 'this')) {
      captures.push({ binding: 'this', owner: thisOwnerOf(node) });
    }
    captures.sort((a, b) => (a.owner?.start ?? -1) - (b.owner?.start ?? -1));
    return { node, isBody, uses, captures, flags: new Set() };
  }

  #accept(closure: Closure, into: Map<Node, Closure>): void {
    into.set(closure.node, closure);
    for (const { node, binding } of closure.uses) {
      if (binding.mustBeShared(node)) this.#box(binding);
      this.#planValueOf(binding);
    }
  }

  /** A function that was only ever called is a value too, once something that is kept uses its variable. */
  #planValueOf(binding: Binding): void {
    for (const declaration of binding.declarations) {
      const value = declaration.type === 'VariableDeclarator' ? declaration.init : declaration;
      if (value && isFunction(value) && (value !== declaration || !binding.isParameter) && !isMadeOnce(value))
        this.#planFunction(value);
    }
  }

  /** A pattern such as `let { a, b } = c` either declares its variables or assigns to their boxes, but not both. */
  #companionsOf(binding: Binding): readonly Binding[] {
    const declaration = binding.declarations[0]!;
    return binding.kind === 'lexical' && declaration.type === 'VariableDeclarator'
      ? this.bindings.declaredBy(declaration)
      : [binding];
  }

  #canBeBoxed(binding: Binding): boolean {
    return this.#companionsOf(binding).every((it) => it.canBeBoxed(this.tree));
  }

  #box(binding: Binding): void {
    for (const it of this.#companionsOf(binding)) it.isBoxed = true;
  }

  /**
   * A library is often one large function that runs while its module loads. Its variables belong to the program, even
   * when a closure that the game makes later captures them. Only at run time is it known which functions those are.
   */
  #planFlags(closure: Closure): void {
    const { node, isBody } = closure;
    const maker = isBody ? node : ownerOf(node);
    for (const { owner } of closure.captures) {
      if (!owner || owner === maker || runsOnce(owner) || !isFunction(owner)) continue;
      if (this.generators.has(owner) || !contains(owner.body, node)) continue;
      this.flagged.add(owner);
      closure.flags.add(owner);
      for (let between = maker; between && between !== owner; between = ownerOf(between)) {
        this.closures.get(between)?.flags.add(owner);
        this.generators.get(between)?.flags.add(owner);
      }
    }
  }
}

/** Whether statements can be added to a node so that they run before its `child` does. */
function canOpen(node: Node, child: Node): boolean {
  if (isFunction(node)) return node.body === child;
  return ['Program', 'BlockStatement', 'StaticBlock', 'ClassBody'].includes(node.type);
}

/** Whether a variable may be used before its declaration, which must throw. */
function needsCheck(binding: Binding): boolean {
  if (binding.kind === 'hoisted' || binding.isParameter) return false;
  return binding.references.some((reference) => !reference.init && binding.isEarly(identifierOf(reference)));
}

function ownerOfScope({ scope }: Binding): Node {
  const block = blockOf(scope.variableScope);
  return isFieldScope(scope.variableScope) ? parentOf(block) : block;
}
