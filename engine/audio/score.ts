// The core still imports these from here.
export { findSound, parseSounds, type Sounds } from './sounds.js';
