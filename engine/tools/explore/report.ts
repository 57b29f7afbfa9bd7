import { basename, resolve } from 'node:path';
import { escapeHtml } from '../../../common/html.js';
import type { AnyROM } from '../../core/rom.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import { encodePng } from '../export/png.js';
import { type ExploreFinding, studioCommand } from './findings.js';
import type { CoveragePoint } from './search.js';
import type { Screen } from './task-run.js';

/** Marks a page as a report, which the next one may replace. */
export const REPORT_MARK = '<meta name="generator" content="rcade explore">';

export interface ReportContent {
  readonly rom: AnyROM;
  readonly seed: string;
  readonly searched: number;
  readonly cells: number;
  readonly seconds: number;
  readonly findings: readonly (ExploreFinding & { readonly picture?: Bitmap; readonly rows?: number })[];
  readonly screens: readonly Screen[];
  readonly coverage: readonly CoveragePoint[];
}

const STYLE = `
body { max-width: 1080px; margin: 0 auto; padding: 24px; background: #14141c; color: #e8e8e8; font: 15px/1.45 system-ui, sans-serif; }
h1, h3, p, figure { margin: 0; }
h2 { margin: 28px 0 10px; font-size: 18px; }
h3 { font-size: 16px; overflow-wrap: anywhere; }
a { color: #8cc4ff; }
img { display: block; width: 100%; max-height: 240px; object-fit: contain; image-rendering: pixelated; background: #000; }
pre { margin: 6px 0; font: 13px/1.4 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
code { display: block; margin-top: 6px; padding: 6px 8px; background: #14141c; font: 13px/1.4 ui-monospace, monospace; overflow-wrap: anywhere; user-select: all; }
p, figcaption { color: #a8a8b8; }
figcaption { font-size: 12px; }
article { display: flex; flex-wrap: wrap; gap: 16px; margin-bottom: 10px; padding: 12px; border-left: 4px solid var(--color); background: #1e1e2a; }
article img { width: 280px; }
article div { flex: 1 1 280px; }
b { color: var(--color); }
.crash, .broken { --color: #ff7878; } .goal { --color: #6fdc8c; } .unreached { --color: #ffc857; }
#screens { display: grid; grid-template-columns: repeat(auto-fill, minmax(160px, 1fr)); gap: 10px; }
svg { width: 100%; background: #1e1e2a; font-size: 13px; fill: #a8a8b8; }
polyline { fill: none; stroke: #8cc4ff; stroke-width: 2; }
line { stroke: var(--color, #3a3a4c); }`;

const LABELS = { crash: 'Crash', broken: 'Broken', goal: 'Goal reached', unreached: 'Not found' };
const CHART = { width: 1080, height: 220, left: 76, right: 1040, top: 24, bottom: 190 };

/** One file of HTML, with no script and no request. The replays are linked by name, so they must be in its folder. */
export function reportPage(content: ReportContent): string {
  const { rom, seed, searched, cells, seconds, findings, screens } = content;
  const image = (bitmap: Bitmap): string => {
    const png = Buffer.from(encodePng(bitmap, rom.palette, 1)).toString('base64');
    return `<img alt="The game's screen" src="data:image/png;base64,${png}">`;
  };
  const articles = findings.map(({ kind, name, replay, message, picture, rows = 0 }) => {
    const file = replay && basename(replay);
    const size = `${count(rows)} input ${rows === 1 ? 'row' : 'rows'}`;
    const link =
      replay && file
        ? `<p><a href="${escapeHtml(encodeURIComponent(file))}">${escapeHtml(file)}</a> has ${size}. To see it on its tick in the studio:</p>` +
          `<code>${escapeHtml(studioCommand(resolve(replay)))}</code>`
        : '';
    const text = `<h3><b>${LABELS[kind]}</b> ${escapeHtml(name)}</h3><pre>${escapeHtml(message)}</pre>${link}`;
    return `<article class="${kind}">${picture ? image(picture) : ''}<div>${text}</div></article>`;
  });
  const figures = screens.map(
    ({ bitmap, tick }) => `<figure>${image(bitmap)}<figcaption>tick ${count(tick)}</figcaption></figure>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
${REPORT_MARK}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Exploring ${escapeHtml(rom.name)}</title>
<style>${STYLE}
</style>
<h1>Exploring ${escapeHtml(rom.name)}</h1>
<p>Searched ${count(searched)} ticks in ${seconds.toFixed(1)} s with the seed “${escapeHtml(seed)}”, and found ${count(cells)} cells.</p>
<h2>Findings</h2>
${articles.join('\n') || '<p>The search found no crash, and the cartridge names no goals.</p>'}
<h2>Coverage over time</h2>
${chart(content)}
<h2>The most different screens</h2>
<div id="screens">${figures.join('\n')}</div>
</html>
`;
}

/** Cells against ticks searched, with a mark where each finding was first seen. */
function chart({ coverage, searched, findings }: ReportContent): string {
  const { width, height, left, right, top, bottom } = CHART;
  const maxCells = Math.max(1, ...coverage.map(({ cells }) => cells));
  const xOf = (ticks: number): number => Math.round(left + ((right - left) * ticks) / Math.max(1, searched));
  const yOf = (cells: number): number => Math.round(bottom - ((bottom - top) * cells) / maxCells);
  const grid = [0, 0.5, 1].flatMap((share) => {
    const [x, y] = [xOf(share * searched), yOf(share * maxCells)];
    return [
      `<line x1="${left}" x2="${right}" y1="${y}" y2="${y}"/>`,
      `<text x="${left - 8}" y="${y + 4}" text-anchor="end">${count(share * maxCells)}</text>`,
      `<text x="${x}" y="${bottom + 20}" text-anchor="${share === 1 ? 'end' : 'middle'}">${count(share * searched)}${share === 1 ? ' ticks searched' : ''}</text>`,
    ];
  });
  const marks = findings.map(({ kind, name, searched: seen }) => {
    if (seen === null) return '';
    const x = xOf(seen);
    return `<g class="${kind}"><title>${escapeHtml(name)}</title><line x1="${x}" x2="${x}" y1="${top}" y2="${bottom}"/><circle cx="${x}" cy="${top}" r="5" fill="var(--color)"/></g>`;
  });
  const points = coverage.map(({ searched: ticks, cells }) => `${xOf(ticks)},${yOf(cells)}`).join(' ');
  return `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="Cells found against ticks searched">
<text x="${left - 8}" y="13" text-anchor="end">cells</text>${grid.join('')}${marks.join('')}<polyline points="${points}"/></svg>`;
}

function count(value: number): string {
  return Math.round(value).toLocaleString('en');
}
