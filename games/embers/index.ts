import { ROM } from 'rcade';
import { palette, screen, sprites } from './art.js';
import { draw } from './draw.js';
import { MOTH } from './moth.js';
import { MAPS } from './rooms.js';
import { custom, startup } from './rules.js';
import { sounds } from './sounds.js';
import { keybinds, options, saveData } from './state.js';

export { explore } from './explore.js';

export default ROM.init({
  name: 'embers',
  title: 'Embers',
  icon: sprites.flame.frames[0],
  id: 'rcade-embers',
  version: 2,
  oldestVersion: 1,
  screen,
  keybinds,
  saveData,
  options,
  // Running scripts point to these. As constants, they are never copied.
  data: { MAPS, MOTH },
  palette,
  sprites,
  sounds,
  startup,
  custom,
  draw,
});
