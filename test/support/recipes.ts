import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Machine } from '../../engine/core/machine.js';
import { load } from '../../engine/loader/load.js';
import { Folder, ROOT } from './folder.js';

const EXAMPLES = join(ROOT, 'examples/libraries');

/** The source of each cartridge in examples/libraries/, by its file name. */
export const RECIPES = Object.fromEntries(
  readdirSync(EXAMPLES).map((name) => [name, readFileSync(join(EXAMPLES, name), 'utf8')]),
);

/** A project with the recipes and `files`. It has the checkout's packages, and so shares their compile cache. */
export function recipeFolder(files = {}) {
  const folder = new Folder({ ...RECIPES, ...files });
  symlinkSync(join(ROOT, 'node_modules'), folder.path('node_modules'), 'junction');
  return folder;
}

const cartridges = new Map();

/** Loads a cartridge that imports npm packages. Each source is loaded once. */
export function loadRecipe(source) {
  if (!cartridges.has(source)) cartridges.set(source, load(recipeFolder({ 'game.ts': source }).path('game.ts')));
  return cartridges.get(source);
}

/** A machine on tick 0 of a replay. It takes no snapshot unless the test does. */
export function machineOn(rom, { seed, rows }) {
  const machine = Machine.start(rom, { seed, history: false });
  for (const row of rows) machine.ram.input(row);
  return machine;
}
