export * from '../../state/runtime/index.js';
