// Rewrites the declarations and uses of variables that are boxed, or that a generator saves.
//
//   let n = 0; n++;    becomes    const n = new Variable(undefined, 'n'); let unused = (n.initial = 0); n.value++;
import type { Binding } from './bindings.js';
import { literal, type Output } from './output.js';
import type { Plan } from './plan.js';
import { isCallee, type Node, type NodeOf, parentOf } from './tree.js';

export function rewriteVariables(node: Node, plan: Plan, out: Output): void {
  if (node.type === 'Identifier') rewriteUse(node, plan, out);
  else if (node.type === 'VariableDeclarator') rewriteDeclarator(node, plan, out);
  else if (node.type === 'ClassDeclaration' && plan.bindings.declaredBy(node)[0]?.isBoxed) {
    out.wrap(node, `${node.id!.name}.initial = `, ';');
  }
}

function rewriteUse(node: NodeOf<'Identifier'>, plan: Plan, out: Output): void {
  const binding = plan.bindings.of(node);
  if (!binding || (!binding.isBoxed && binding.local === binding.name)) return;
  const parent = parentOf(node);
  let code = binding.local;
  if (binding.isBoxed && !binding.isInHead(node)) {
    const isDeclared = plan.bindings.referenceAt(node)!.init;
    code +=
      binding.kind !== 'lexical' ? '.value' : isDeclared ? '.initial' : binding.isEarly(node) ? '.checked' : '.value';
    // The box must not become the `this` of a call.
    if (isCallee(node) || parent.type === 'TaggedTemplateExpression') code = `(0, ${code})`;
  }
  out.replace(node, code);
}

/** `{ x }` must be spelled out as `{ x: x }` before its value is rewritten. Call this once that is done. */
export function spellOutShorthand(node: NodeOf<'Property'>, out: Output): void {
  const { name } = node.key as NodeOf<'Identifier'>;
  if (out.read(node.key) !== name) out.wrap(node, name === '__proto__' ? '["__proto__"]: ' : `${name}: `);
}

/** Whether a declarator must assign to its variables, because they are declared somewhere else. */
function isAssigning(node: Node, plan: Plan): boolean {
  return plan.bindings.declaredBy(node).some((it) => it.isSaved || (it.isBoxed && !it.isInHead(node)));
}

function rewriteDeclarator(node: NodeOf<'VariableDeclarator'>, plan: Plan, out: Output): void {
  if (!isAssigning(node, plan)) return;
  const declaration = parentOf(node) as NodeOf<'VariableDeclaration'>;
  const around = parentOf(declaration);
  const binding = plan.bindings.declaredBy(node)[0]!;
  if ((around.type === 'ForInStatement' || around.type === 'ForOfStatement') && around.left === declaration) {
    out.replaceToken(declaration.kind, declaration.start, '');
    if (node.id.type === 'Identifier') out.wrap(node, '(', ')');
    return;
  }
  if (!node.init) {
    const target = binding.isBoxed && binding.kind === 'lexical' ? `${binding.local}.initial` : binding.local;
    out.replace(node.id, declaration.kind === 'var' ? 'void 0' : `${target} = void 0`);
  }
  out.wrap(node, '(', ')');
}

/** Gives each assigning declarator a variable to declare, so that the statement stays a declaration. */
export function finishDeclaration(node: NodeOf<'VariableDeclaration'>, plan: Plan, out: Output): void {
  const around = parentOf(node);
  if ('left' in around && around.left === node) return;
  for (const it of node.declarations) if (isAssigning(it, plan)) out.wrap(it, `${out.local('unused', it)} = `);
}

/** The statements that make the boxes for some variables of one scope, at the start of that scope. */
export function boxesFor(bindings: readonly Binding[], plan: Plan, out: Output): string {
  const statementFor = (binding: Binding): string => {
    const { local, name, kind, isVar, isBoxed, isSaved } = binding;
    if (!isBoxed)
      return isVar &&
        !isSaved &&
        binding.declarations.some((it) => it.type === 'VariableDeclarator' && isAssigning(it, plan))
        ? `var ${local};`
        : '';
    if (kind === 'lexical')
      return `${isSaved ? '' : 'const '}${local} = new ${out.use('Variable')}(void 0, ${literal(name)});`;
    return `${isVar && !isSaved ? 'var ' : ''}${local} = new ${out.use('Variable')}(${isSaved && kind === 'hoisted' ? '' : local});`;
  };
  return bindings.map(statementFor).join('');
}
