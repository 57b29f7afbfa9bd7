import { ROM } from 'rcade';
import { palette, screen, sprites } from './art.js';
import { draw } from './draw.js';
import { custom, startup } from './rules.js';
import { sounds } from './sounds.js';
import { keybinds, saveData } from './state.js';

export { explore } from './explore.js';

export default ROM.init({
  name: 'embers',
  screen,
  keybinds,
  saveData,
  palette,
  sprites,
  sounds,
  startup,
  custom,
  draw,
});
