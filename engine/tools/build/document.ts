import { createHash } from 'node:crypto';

const GENERATOR = '<meta name="generator" content="rcade">';

export interface PageParts {
  /** Any text. The other parts are ours. */
  readonly title: string;
  readonly style: string;
  readonly body: string;
  /** As esbuild wrote it, and so with no "</script" in it. */
  readonly script: string;
  /** Where the page may connect to. */
  readonly connections: string;
  /** Where it may load more scripts from. */
  readonly scripts?: string;
}

/** Whether a file is an earlier build, which a new one may replace unasked. */
export function isGamePage(text: string): boolean {
  return text.slice(0, 200).includes(GENERATOR);
}

/** One file of HTML, whose policy lets it do nothing but what its parts name. */
export function pageOf({ title, style, body, connections, scripts = '', ...parts }: PageParts): string {
  // After "<!--", the browser could miss the end of the script.
  const script = parts.script.replaceAll('<!--', '\\x3c!--');
  const digest = createHash('sha256').update(script).digest('base64');
  // The copier compiles a function for each shape. A site whose own policy forbids that gets the plain path.
  const policy = `default-src 'none'; script-src 'sha256-${digest}' 'unsafe-eval' ${scripts}; style-src 'unsafe-inline'; img-src data:; connect-src ${connections}`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
${GENERATOR}
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)}</title>
<style>${style}
</style>
${body}
<script type="module">${script}</script>
</html>
`;
}
