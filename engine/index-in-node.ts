// What `import 'rcade'` gives in Node, which unlike a browser can tell a Proxy from its target, and so refuse one.
import { types } from 'node:util';
import { detectProxiesWith } from './state/index.js';

detectProxiesWith(types.isProxy);

export * from './core/api.js';
