import { ROM } from 'rcade';
import { draw, screen, sprites } from './draw.js';
import { custom, keybinds, settings, sounds, startup } from './rules.js';

export default ROM.init({ name: 'snake', screen, keybinds, settings, sprites, sounds, startup, custom, draw });
