// Hopper, a platformer made from files. Its pictures are PNGs, which art.ts cuts up, and its levels are Tiled maps,
// which levels.ts reads. hero.ts moves through them with `box.move`.
import { ROM } from 'rcade';
import { sprites } from './art.js';
import { screen } from './camera.js';
import { draw } from './draw.js';
import { LEVELS } from './levels.js';
import { custom, startup } from './rules.js';
import { sounds } from './sounds.js';
import { keybinds, saveData, settings } from './state.js';

export { explore } from './explore.js';

export default ROM.init({
  name: 'hopper',
  id: 'rcade-hopper',
  screen,
  keybinds,
  settings,
  saveData,
  data: { LEVELS },
  sprites,
  sounds,
  startup,
  custom,
  draw,
});
