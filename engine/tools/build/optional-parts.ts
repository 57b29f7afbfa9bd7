import { basename, join } from 'node:path';
import type { Plugin } from 'esbuild';
import { packageRoot } from '../../../common/node/package-root.js';
import { runEsbuild } from '../../loader/bundle-esbuild.js';
import { CONTROL_GROUPS, type ControlGroup } from '../../play/dispatcher.js';

export type PageFeature = ControlGroup | 'online';

/**
 * A part of the engine that a bundler cannot drop, because it is reached through a member of `render`, a scene or a
 * RAM. A page leaves it out if the cartridge's code, npm packages included, has none of the words that lead to it.
 */
export interface OptionalPart {
  /** A pattern for the words. Without one, no cartridge needs the part. */
  readonly words?: string;
  /** A page that has any of these needs the part, whatever the cartridge's words are. */
  readonly usedBy?: readonly PageFeature[];
  /** For each module under engine/, the code of the exports to replace. `missing` throws an error that explains. */
  readonly standIns: Readonly<Record<string, Readonly<Record<string, string>>>>;
}

const NOTHING = '() => {}';

// biome-ignore format: a table
export const OPTIONAL_PARTS: readonly OptionalPart[] = [
  { standIns: { 'render/text/art-checks': { noticeChangedColors: NOTHING, noticeMissingGlyphs: NOTHING } } },
  { standIns: { 'play/commands': { runCommand: NOTHING } } },
  // `rcade build` has loaded the cartridge, so its ROM has passed these checks.
  { standIns: { 'core/rom-checks': { checkFields: NOTHING, checkRom: NOTHING } } },
  {
    usedBy: ['replays', 'savestates'],
    standIns: { 'hosts/web/read-replay': { readReplay: NOTHING } },
  },
  { words: 'aseprite', standIns: { 'render/sprites/aseprite-sheet': { asepriteSheet: 'missing' } } },
  { words: 'palette', standIns: { 'render/palette/shared-palette': { sharedPalette: 'missing' } } },
  // Every Tiled map has `layers`.
  { words: 'layers', standIns: { 'render/maps/draw-map': { drawMap: 'missing' } } },
  { words: 'tilemap|layers', standIns: { 'render/maps/visible-tiles': { forEachTile: 'missing' } } },
  { words: 'triangle|polygon', standIns: { 'render/raster/shapes': { drawPolygon: 'missing' } } },
  {
    // Text is drawn about an origin if an outline or a font's glyphs reach past its corner.
    words: 'scale|angle|origin|opacity|outline|font|layers',
    standIns: { 'render/sprites/resample': { drawWithEffects: 'missing' } },
  },
  {
    words: 'fonts',
    standIns: { 'render/text/fonts': { fonts: '{ small: real.small() }' }, 'render/text/latin': { latinGlyph: NOTHING } },
  },
  {
    words: 'RAM|moduleState|serializers',
    usedBy: [...CONTROL_GROUPS, 'online'],
    standIns: {
      'history/history': { History: 'missing' },
      'state/copy/copier': { Copier: 'class { discard() {} }' },
      'state/hash/hash': { hashGraph: 'missing' },
      'state/hash/hasher': { Hasher: 'missing' },
    },
  },
];

/** The parts that a page of this cartridge can do without. */
export async function unusedParts(entry: string, features: readonly PageFeature[]): Promise<OptionalPart[]> {
  // Minifying removes comments and the names of variables, and keeps the names of members.
  const options = { entryPoints: [entry], platform: 'browser' as const, external: ['rcade'], minify: true };
  const code = (await runEsbuild(entry, options)).outputFiles[0]!.text;
  const isUsed = ({ words, usedBy = [] }: OptionalPart): boolean =>
    usedBy.some((feature) => features.includes(feature)) || (!!words && new RegExp(`\\b(${words})\\b`).test(code));
  return OPTIONAL_PARTS.filter((part) => !isUsed(part));
}

/** An esbuild plugin that replaces the exports of these parts. The other exports of their modules stay as they are. */
export function leaveOut(parts: readonly OptionalPart[]): Plugin {
  const modules = new Map<string, string>();
  for (const { words = '', standIns } of parts) {
    for (const [module, exports] of Object.entries(standIns))
      modules.set(join(packageRoot(), `dist/engine/${module}.js`), standInModule(module, exports, words));
  }
  return {
    name: 'optional parts',
    setup: (build) =>
      build.onLoad({ filter: /\.js$/ }, ({ path, suffix }) =>
        modules.has(path) && !suffix ? { contents: modules.get(path) } : undefined,
      ),
  };
}

function standInModule(module: string, exports: Readonly<Record<string, string>>, words: string): string {
  // The suffix makes the bundler load the real file as a module of its own.
  const real = JSON.stringify(`./${basename(module)}.js?real`);
  const advice = `Use the word ${words.split('|')[0]} in the cartridge to keep it.`;
  const message = `This page was built without ${module}. ${advice}`;
  return [
    `import * as real from ${real}; export * from ${real};`,
    `function missing() { throw new Error(${JSON.stringify(message)}); }`,
    ...Object.entries(exports).map(([name, code]) => `export const ${name} = ${code};`),
  ].join('\n');
}
