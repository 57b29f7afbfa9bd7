import type { MappedCode } from '../compiler/mapped-code.js';

/** Kept apart from its `//#`, because tools that search rcade's own bundles for that comment would find it here. */
const DIRECTIVE = 'sourceMappingURL';

export function withInlineMap({ code, map }: MappedCode): string {
  return `${code}\n//# ${DIRECTIVE}=data:application/json;charset=utf-8;base64,${Buffer.from(map).toString('base64')}`;
}
