const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//;
const STRING = /"(?:\\[\s\S]|[^"\\])*"|'(?:\\[\s\S]|[^'\\])*'/;
/** A slash begins a regular expression only after one of these. Safari before 16.4 has no lookbehind. */
const BEFORE_REGEXP = /(?:[=(,:;!&|?[{>]|\breturn)$/;
const REST_OF_REGEXP = /(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\\n])+\//y;
const PRIVATE_NAME = /(\.\s*|\bstatic\b[\s*]*(?:(?:get|set|async)\b[\s*]*)?)?#([\p{ID_Continue}$]+)(\s+in\b)?/u;
const TOKEN = `${COMMENT.source}|${STRING.source}|${PRIVATE_NAME.source}|[\`{}/]`;
/** The text of a template literal, up to its end or its next `${`. */
const TEMPLATE_TEXT = /(?:\\[\s\S]|[^\\])*?(`|\$\{)/y;

/**
 * The name of a private member that a class gives its instances. JS offers no way to ask for one, so this reads the
 * class's source. Static members are skipped, since they are not in the RAM.
 */
export function findPrivateMember(source: string): string | undefined {
  const tokens = new RegExp(TOKEN, 'gu');
  const openBraces: string[] = [];
  for (;;) {
    const [token, useOrStatic, name, brandCheck] = tokens.exec(source) ?? [];
    if (!token) return undefined;
    if (name && !useOrStatic && !brandCheck) return name;
    if (
      token === '/' &&
      BEFORE_REGEXP.test(
        source
          .slice(0, tokens.lastIndex - 1)
          .trimEnd()
          .slice(-7),
      )
    ) {
      REST_OF_REGEXP.lastIndex = tokens.lastIndex;
      if (REST_OF_REGEXP.test(source)) tokens.lastIndex = REST_OF_REGEXP.lastIndex;
    }
    if (token === '{') openBraces.push(token);
    if (token === '`' || (token === '}' && openBraces.pop() === '${')) {
      TEMPLATE_TEXT.lastIndex = tokens.lastIndex;
      const end = TEMPLATE_TEXT.exec(source)?.[1];
      if (end) tokens.lastIndex = TEMPLATE_TEXT.lastIndex;
      if (end === '${') openBraces.push(end);
    }
  }
}
