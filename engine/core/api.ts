// The values that `import ... from 'rcade'` gives. The loader hands these same ones to every cartridge.
export { UserError } from '../../common/errors.js';
export { box } from '../helpers/box.js';
export { ease } from '../helpers/ease.js';
export { math } from '../helpers/math.js';
export { Tasks } from '../helpers/tasks.js';
export { tilemap } from '../helpers/tilemap.js';
export { tween, until, wait } from '../helpers/waits.js';
export { unmatched } from '../state/index.js';
export { CartridgeError } from './cartridge-error.js';
export { Clock } from './clock.js';
export { render } from './draw.js';
export { RAM } from './ram.js';
export { ROM } from './rom.js';
