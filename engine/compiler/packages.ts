// A package may take more random numbers while it loads in one host than in another. So each has its own stream, and
// compiled code says which package is loading.
import { literal, type Origin, type Output } from './output.js';
import { packageOf } from './places.js';
import type { Node, NodeOf } from './tree.js';

/** esbuild's helpers for a module that loads when it is first required. */
const LAZY_LOADERS = ['__commonJS', '__esm'];

export function markPackages({ body }: NodeOf<'Program'>, { fileAt }: Origin, out: Output): void {
  const enter = (file: string): string => `${out.use('enterPackage')}(${literal(packageOf(file) ?? '')})`;
  let last: string | undefined;
  for (const statement of body) {
    const file = fileAt(statement.start);
    if (file && enter(file) !== last) {
      last = enter(file);
      out.wrap(statement, `;${last};`);
    }
    const lazy = lazyModuleIn(statement);
    if (!lazy?.block.body[0]) continue;
    const { call, loader, block } = lazy;
    const outer = out.local('outer', block);
    const [opening, closing] = [
      `const ${outer} = ${enter(fileAt(block.body.at(-1)!.start))};`,
      `;${out.use('enterPackage')}(${outer});`,
    ];
    out.wrapInside(block, opening, closing);
    if (loader === '__commonJS') out.wrap(call, `${out.use('lazyModule')}(`, ')');
  }
}

interface LazyModule {
  readonly call: NodeOf<'CallExpression'>;
  readonly loader: string;
  readonly block: NodeOf<'BlockStatement'>;
}

/** The parts of `var require_x = __commonJS({ 'x.js'(exports) { … } })`. */
function lazyModuleIn(statement: Node): LazyModule | undefined {
  const call = statement.type === 'VariableDeclaration' ? statement.declarations[0]!.init : undefined;
  if (call?.type !== 'CallExpression' || call.callee.type !== 'Identifier') return undefined;
  const [holder] = call.arguments;
  if (!LAZY_LOADERS.includes(call.callee.name) || holder?.type !== 'ObjectExpression') return undefined;
  const [method] = holder.properties;
  if (method?.type !== 'Property' || method.value.type !== 'FunctionExpression') return undefined;
  return { call, loader: call.callee.name, block: method.value.body };
}
