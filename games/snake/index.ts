import { ROM } from 'rcade';
import { draw, screen, sprites } from './draw.js';
import { custom, keybinds, saveData, settings, sounds, startup } from './rules.js';

export { explore } from './explore.js';

export default ROM.init({
  name: 'snake',
  id: 'rcade-snake',
  screen,
  keybinds,
  settings,
  saveData,
  sprites,
  sounds,
  startup,
  custom,
  draw,
});
