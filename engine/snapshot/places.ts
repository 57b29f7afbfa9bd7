export { follow, labelOf, type PathNode as Place, pathOf, pathsIn as placesIn, type Step, stepsFrom } from './paths.js';
