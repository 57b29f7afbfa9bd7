import { ROM } from 'rcade';
import { sprites } from './art.js';
import { keybinds } from './controls.js';
import { draw } from './draw.js';
import { screen } from './layout.js';
import { palette } from './palette.js';
import { custom, framerate, settings, startup } from './rules.js';
import { sounds } from './sounds.js';

export { explore } from './explore.js';

export default ROM.init({
  name: 'diggers',
  id: 'rcade-diggers',
  screen,
  framerate,
  keybinds,
  settings,
  palette,
  sprites,
  sounds,
  startup,
  custom,
  draw,
});
