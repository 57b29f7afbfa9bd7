import { createHash } from 'node:crypto';
import { UserError } from '../../../common/errors.js';
import { escapeHtml } from '../../../common/html.js';
import { lineAt } from '../../../common/text.js';

const GENERATOR = '<meta name="generator" content="rcade">';
/** A page from a template has its author's own head, so its mark is on the script. */
const SCRIPT_TAG = '<script type="module" id="rcade-script">';
const PLACEHOLDER = /\{\{\s*(game|title)\s*\}\}/g;

export interface PageParts {
  /** Any text. The other parts are trusted. */
  readonly title: string;
  readonly style: string;
  readonly body: string;
  /** As esbuild wrote it, which means that it has no "</script" in it. */
  readonly script: string;
  /** The sources that the page may connect to, as a content security policy names them. */
  readonly connections: string;
  /** The sources that it may load more scripts and workers from. */
  readonly scripts?: string;
  /** A data URL for the tab's icon. */
  readonly icon?: string;
  /** For an app: the links to its manifest and its icons, which the policy then allows. */
  readonly links?: string;
}

/** An author's own HTML for a built page. */
export interface Template {
  readonly path: string;
  readonly text: string;
}

/** Whether a page is an earlier build, which a new build may replace without asking. */
export function isGamePage(text: string): boolean {
  return text.slice(0, 200).includes(GENERATOR) || text.includes(SCRIPT_TAG);
}

/** One file of HTML, with a content security policy that allows only what its parts name. */
export function pageOf({
  title,
  style,
  body,
  connections,
  scripts = '',
  icon = 'data:,',
  links,
  ...parts
}: PageParts): string {
  const script = escapeScript(parts.script);
  const digest = createHash('sha256').update(script).digest('base64');
  // The copier compiles a function for each shape of object. Where a site's own policy forbids that, it uses slower code.
  const own = links ? ` 'self'; manifest-src 'self'; worker-src 'self' ${scripts}` : '';
  const policy = `default-src 'none'; script-src 'sha256-${digest}' 'unsafe-eval' ${scripts}; style-src 'unsafe-inline'; img-src data:${own}; connect-src ${connections}`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
${GENERATOR}
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${links ?? `<link rel="icon" href="${icon}">`}
<title>${escapeHtml(title)}</title>
<style>${style}
</style>
${body}
${SCRIPT_TAG}${script}</script>
</html>
`;
}

/** Throws a UserError unless the template has exactly one place for the game. */
export function checkTemplate({ path, text }: Template): void {
  const places = [...withoutComments(text).matchAll(PLACEHOLDER)].filter(([, name]) => name === 'game');
  if (places.length === 0)
    throw new UserError(`${path} has no {{game}}. Put it inside the element that the game should fill.`);
  if (places.length === 1) return;
  const line = lineAt(text, places[1]!.index);
  throw new UserError(`${path}:${line}: this is a second {{game}}, and a built page holds one game.`);
}

/** Replaces `{{game}}` and `{{title}}`, except in comments. It adds no policy, so that the page's own files can load. */
export function fillTemplate(template: Template, { title, script, links }: Omit<PageParts, 'style' | 'body'>): string {
  const text = links ? withLinks(template.text, links) : template.text;
  const visible = withoutComments(text);
  const filled = text.replace(PLACEHOLDER, (placeholder, name, at) => {
    if (visible[at] !== '{') return placeholder;
    return name === 'title' ? escapeHtml(title) : `${SCRIPT_TAG}${escapeScript(script)}</script>`;
  });
  // A template may name no encoding, and then Safari misreads the script. A byte order mark says UTF-8 to every browser.
  return `\ufeff${filled}`;
}

/** A page may leave out any of the tags that open its head. */
function withLinks(html: string, links: string): string {
  const [opening] = /^\s*(<!doctype[^>]*>\s*)?(<html\b[^>]*>\s*)?(<head\b[^>]*>\s*)?(<meta charset[^>]*>\s*)?/i.exec(
    withoutComments(html),
  )!;
  return `${html.slice(0, opening.length)}${links}\n${html.slice(opening.length)}`;
}

/** The same text with each comment blanked, so that every position stays the same. */
function withoutComments(html: string): string {
  return html.replace(/<!--.*?-->/gs, (comment) => ' '.repeat(comment.length));
}

/** After "<!--", the browser could miss the end of the script. */
function escapeScript(script: string): string {
  return script.replaceAll('<!--', '\\x3c!--');
}
