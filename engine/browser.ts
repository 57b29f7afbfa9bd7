// What `import ... from 'rcade/browser'` gives.
export { type MountedGame, type MountOptions, mount } from './hosts/web/mount.js';
export type { ControlGroup, Controls } from './play/dispatcher.js';
