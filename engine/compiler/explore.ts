import { parse } from 'acorn';
import MagicString from 'magic-string';

/** Marks the value of a bundle's `explore` export as free of side effects, so that it is dropped even if it is computed. */
export function withDroppableExplore(code: string): string {
  const { body } = parse(code, { ecmaVersion: 'latest', sourceType: 'module' });
  const local = body
    .flatMap((statement) => (statement.type === 'ExportNamedDeclaration' ? statement.specifiers : []))
    .find(({ exported }) => exported.type === 'Identifier' && exported.name === 'explore')?.local;
  const value = body
    .flatMap((statement) => (statement.type === 'VariableDeclaration' ? statement.declarations : []))
    .find(({ id }) => id.type === 'Identifier' && local?.type === 'Identifier' && id.name === local.name)?.init;
  if (!value || /\bawait\b/.test(code.slice(value.start, value.end))) return code;
  return new MagicString(code)
    .appendLeft(value.start, '/* @__PURE__ */ (() => (')
    .appendLeft(value.end, '))()')
    .toString();
}
