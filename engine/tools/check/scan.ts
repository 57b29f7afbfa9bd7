import { type AnyNode, parse } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import type { Bundle } from '../../loader/bundle.js';
import { placeIn } from '../../loader/load.js';
import type { Finding } from './finding.js';
import { HAZARDS } from './hazards.js';

export function hazardFinding(hazard: string, place: string | undefined): Finding {
  return { kind: 'source', place, message: `${place ? `${place}: ` : ''}${hazard} ${HAZARDS.get(hazard)}` };
}

/**
 * Reads the cartridge's own code for hazards, so it finds them in branches that no test run takes.
 * Drawing code and packages are left to the traps, which fire only if the game's rules reach them.
 */
export function scanSource(bundle: Bundle): Finding[] {
  const findings: Finding[] = [];
  const program = parse(bundle.code, { ecmaVersion: 'latest', sourceType: 'module', locations: true });
  fullAncestor(program, (node, _, ancestors) => {
    for (const hazard of hazardsAt(node).filter((name) => HAZARDS.has(name))) {
      // The operator has no node of its own, and its right side is on its line more often than its left.
      const { line, column } = ('right' in node ? node.right : node).loc!.start;
      const place = placeIn(bundle, line, column);
      if (place && !place.includes('node_modules') && !ancestors.some(isDrawing))
        findings.push(hazardFinding(hazard, place));
    }
  });
  return findings;
}

function hazardsAt(node: AnyNode): string[] {
  switch (node.type) {
    case 'MemberExpression':
      return [`${nameOf(node.object)}.${keyOf(node.property, node.computed)}`];
    case 'NewExpression':
    case 'CallExpression':
      // A date made from given numbers reads no clock.
      return nameOf(node.callee) === 'Date' && (node.arguments.length === 0 || node.type === 'CallExpression')
        ? ['Date']
        : [];
    case 'VariableDeclarator': {
      if (node.id.type !== 'ObjectPattern' || !node.init) return [];
      const owner = nameOf(node.init);
      return node.id.properties.map((field) =>
        field.type === 'Property' ? `${owner}.${keyOf(field.key, field.computed)}` : '',
      );
    }
    case 'BinaryExpression':
      return node.operator === '**' && !isExactPower(node.left, node.right) ? ['**'] : [];
    case 'AssignmentExpression':
      return node.operator === '**=' ? ['**'] : [];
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

/** `Math` for both `Math` and `globalThis.Math`. */
function nameOf(node: AnyNode): string | undefined {
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression' || nameOf(node.object) !== 'globalThis') return undefined;
  return keyOf(node.property, node.computed);
}

function keyOf(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'Identifier' && !computed ? key.name : undefined;
}

/** A function named `draw`, or `drawSomething`. */
function isDrawing(node: AnyNode): boolean {
  const isFunction = (value: AnyNode | null | undefined): boolean =>
    value?.type.endsWith('FunctionExpression') === true;
  let name: string | undefined;
  if (node.type === 'FunctionDeclaration') name = node.id?.name;
  if (node.type === 'VariableDeclarator' && isFunction(node.init)) name = nameOf(node.id);
  if ((node.type === 'Property' || node.type === 'MethodDefinition') && isFunction(node.value))
    name = keyOf(node.key, node.computed);
  return /^draw(?![a-z])/.test(name ?? '');
}
