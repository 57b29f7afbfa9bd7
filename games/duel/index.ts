import { ROM } from 'rcade';
import { palette, screen, sprites } from './art.js';
import { draw } from './draw.js';
import { keybinds } from './keys.js';
import { custom, startup } from './rules.js';
import { settings } from './setup.js';
import { sounds } from './sounds.js';

export { explore } from './explore.js';

export default ROM.init({
  name: 'duel',
  id: 'rcade-duel',
  version: 3,
  oldestVersion: 1,
  screen,
  players: 4,
  keybinds,
  settings,
  palette,
  sprites,
  sounds,
  startup,
  custom,
  draw,
});
