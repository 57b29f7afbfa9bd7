import { ROM } from 'rcade';
import { palette, sprites } from './art.js';
import { draw, screen } from './draw.js';
import { custom, keybinds, settings, startup } from './rules.js';
import { sounds } from './sounds.js';

export { explore } from './explore.js';

export default ROM.init({
  name: 'plot',
  id: 'rcade-plot',
  screen,
  keybinds,
  settings,
  palette,
  sprites,
  sounds,
  startup,
  custom,
  draw,
});
