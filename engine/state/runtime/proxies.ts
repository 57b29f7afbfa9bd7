// JS cannot tell a Proxy from its target, so compiled code makes its proxies here.
import { Stamp } from './stamp.js';

type Parts = readonly [target: object, handler: object];

let hasAny = false;

class ProxyTag extends Stamp {
  readonly #parts: Parts;

  constructor(proxy: object, parts: Parts) {
    super(proxy);
    this.#parts = parts;
    hasAny = true;
  }

  static of(object: object): Parts | undefined {
    return #parts in object ? object.#parts : undefined;
  }
}

export function partsOfProxy(object: object): Parts | undefined {
  return hasAny ? ProxyTag.of(object) : undefined;
}

export function makeProxy(target: object, handler: object): object {
  return new ProxyTag(new Proxy(target, handler), [target, handler]);
}

export function makeRevocableProxy(target: object, handler: object): object {
  const made = Proxy.revocable(target, handler);
  new ProxyTag(made.proxy, [target, handler]);
  return made;
}
