import { isBuiltin } from 'node:module';
import { type AnyNode, parse } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import type { Bundle } from '../../loader/bundle.js';
import { placeIn } from '../../loader/places.js';
import { type Finding, packageAt } from './finding.js';
import { ASYNC_FUNCTION, DYNAMIC_IMPORT, hazardFinding, hazardNamed } from './hazards.js';

/** A node, with the nodes that contain it. The outermost comes first, and the node itself last. */
type Lineage = readonly AnyNode[];

/**
 * Reads the cartridge's own code for hazards, and so finds them in branches that no test run takes.
 * Drawing code and packages are left to the traps, which fire only if the game's rules reach them.
 */
export function scanSource(bundle: Bundle, deterministicGlobals: boolean): Finding[] {
  const lineages: Lineage[] = [];
  const program = parse(bundle.code, { ecmaVersion: 'latest', sourceType: 'module', locations: true });
  fullAncestor(program, (_node, _state, ancestors) => lineages.push([...ancestors]));
  const source = new Source(lineages);
  return lineages.flatMap((lineage) =>
    source.namesUsedAt(lineage).flatMap((name) => {
      const hazard = hazardNamed(name);
      if (!hazard || lineage.some(isDrawing)) return [];
      const isAtLoad = !lineage.some((node) => isFunction(node) || node.type === 'PropertyDefinition');
      // The traps see every call that is made at load. They cannot see an operator.
      if (deterministicGlobals && hazard.isReplaceable && !(isAtLoad && name === '**')) return [];
      // The operator has no node of its own, and its right side is on its line more often than its left.
      const node = lineage.at(-1)!;
      const { line, column } = ('right' in node ? node.right : node).loc!.start;
      const place = placeIn(bundle, line, column);
      return place && !packageAt(place) ? [hazardFinding(name, place, isAtLoad)] : [];
    }),
  );
}

class Source {
  /** esbuild renames any variable that shares its name with a global in use, so none of these names is a global. */
  readonly #declared = new Set<string>();
  /** The names that are used somewhere outside an `await`. */
  readonly #notAwaited = new Set<string>();

  constructor(lineages: readonly Lineage[]) {
    for (const lineage of lineages) {
      const [node, parent] = [lineage.at(-1)!, lineage.at(-2)];
      for (const name of namesDeclaredBy(node)) this.#declared.add(name);
      const isUse = node.type === 'Identifier' && !(parent && 'id' in parent && parent.id === node);
      if (isUse && !isAwaited(lineage)) this.#notAwaited.add(node.name);
    }
  }

  /** The globals, modules and language features that a node uses, under the names that hazards have. */
  namesUsedAt(lineage: Lineage): string[] {
    const node = lineage.at(-1)!;
    switch (node.type) {
      case 'Identifier':
      case 'MemberExpression': {
        const name = this.#globalNameOf(node);
        if (name === 'Date' || (name === 'Promise' && isAwaited(lineage))) return [];
        const method = node.type === 'MemberExpression' ? [`.${keyOf(node.property, node.computed)}`] : [];
        return name ? [name, ...method] : method;
      }
      case 'NewExpression':
        // A date that is made from given numbers reads no clock.
        return this.#globalNameOf(node.callee) === 'Date' && node.arguments.length === 0 ? ['Date'] : [];
      case 'CallExpression':
        // This is how esbuild writes `require`.
        if (node.callee.type === 'Identifier' && node.callee.name === '__require')
          return moduleNamedBy(node.arguments[0]);
        return this.#globalNameOf(node.callee) === 'Date' ? ['Date'] : [];
      case 'VariableDeclarator': {
        const owner = node.init && this.#globalNameOf(node.init);
        if (node.id.type !== 'ObjectPattern' || !owner) return [];
        const keys = node.id.properties.map((field) => field.type === 'Property' && keyOf(field.key, field.computed));
        return keys.map((key) => memberName(owner, key || ''));
      }
      case 'BinaryExpression':
        return node.operator === '**' && !isExactPower(node.left, node.right) ? ['**'] : [];
      case 'AssignmentExpression':
        return node.operator === '**=' ? ['**'] : [];
      case 'ImportDeclaration':
        return moduleNamedBy(node.source);
      case 'ImportExpression':
        return isAwaited(lineage) ? moduleNamedBy(node.source) : [DYNAMIC_IMPORT];
      default:
        return isFunction(node) && 'async' in node && node.async && !this.#isSetUp(lineage) ? [ASYNC_FUNCTION] : [];
    }
  }

  /**
   * An async function that is always awaited is part of the module's loading, which ends before the first tick.
   * If its caller is not, then the caller is the one that is reported.
   */
  #isSetUp(lineage: Lineage): boolean {
    const name = functionNameOf(lineage.at(-1)!) ?? functionNameOf(lineage.at(-2)!);
    const isMethod = ['Property', 'MethodDefinition'].includes(lineage.at(-2)!.type);
    return name && !isMethod ? !this.#notAwaited.has(name) : isAwaited(lineage);
  }

  /** Such as `Math.sin`, for both `Math.sin` and `globalThis.Math.sin`. */
  #globalNameOf(node: AnyNode): string | undefined {
    if (node.type === 'Identifier') return this.#declared.has(node.name) ? undefined : node.name;
    const owner = node.type === 'MemberExpression' && this.#globalNameOf(node.object);
    return owner ? memberName(owner, keyOf(node.property, node.computed) ?? '') : undefined;
  }
}

function memberName(owner: string, key: string): string {
  return ['globalThis', 'global', 'self', 'window'].includes(owner) ? key : `${owner}.${key}`;
}

function moduleNamedBy(node: AnyNode | undefined): string[] {
  const name = node?.type === 'Literal' ? String(node.value) : '';
  return isBuiltin(name) ? [name.replace(/^(node:)?/, 'node:')] : [];
}

function namesDeclaredBy(node: AnyNode): string[] {
  if (node.type === 'ImportDeclaration') return node.specifiers.map(({ local }) => local.name);
  const patterns = [
    'id' in node ? node.id : undefined,
    'param' in node ? node.param : undefined,
    ...('params' in node ? node.params : []),
  ];
  return patterns.flatMap(namesIn);
}

function namesIn(pattern: AnyNode | null | undefined): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((field) => namesIn(field.type === 'Property' ? field.value : field));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

/** Such as `2 ** 8`, or any power of a BigInt. */
function isExactPower(base: AnyNode, exponent: AnyNode): boolean {
  const [x, y] = [base, exponent].map((node) => (node.type === 'Literal' ? node.value : undefined));
  if (typeof x === 'bigint' || typeof y === 'bigint') return true;
  return Number.isInteger(x) && Number.isInteger(y) && Number.isSafeInteger(Number(x) ** Number(y));
}

function keyOf(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'Identifier' && !computed ? key.name : undefined;
}

function isAwaited(lineage: Lineage): boolean {
  return lineage.some(({ type }) => type === 'AwaitExpression');
}

function isFunction(node: AnyNode | null | undefined): boolean {
  return node?.type.includes('Function') === true;
}

/** The name of the function that a declaration, a property or a method defines. */
function functionNameOf(node: AnyNode): string | undefined {
  if (node.type === 'FunctionDeclaration') return node.id?.name;
  if (node.type === 'VariableDeclarator' && isFunction(node.init)) return keyOf(node.id, false);
  const isMember = node.type === 'Property' || node.type === 'MethodDefinition';
  return isMember && isFunction(node.value) ? keyOf(node.key, node.computed) : undefined;
}

/** Whether a node defines a function named `draw` or `drawSomething`. */
function isDrawing(node: AnyNode): boolean {
  return /^draw(?![a-z])/.test(functionNameOf(node) ?? '');
}
