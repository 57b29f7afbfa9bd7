import { ROM } from 'rcade';
import { draw, screen, sprites } from './draw.js';
import { custom, keybinds, settings, startup } from './rules.js';

export default ROM.init({ name: 'snake', screen, keybinds, settings, sprites, startup, custom, draw });
