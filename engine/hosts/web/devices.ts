export { readPads } from './gamepads.js';
export { listenToKeyboard } from './keyboard.js';
export { listenToPointer } from './pointer.js';
