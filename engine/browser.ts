// What `import ... from 'rcade/browser'` gives.
export { type MountOptions, mount } from './hosts/web/mount.js';
export type { MountedGame } from './hosts/web/mounted.js';
export type { ControlGroup, Controls } from './play/dispatcher.js';
