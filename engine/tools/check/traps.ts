import { placesOf } from '../../loader/load.js';
import type { Finding } from './finding.js';
import { HAZARDS } from './hazards.js';
import { hazardFinding } from './scan.js';

/** Taking a stack trace is slow, so each hazard is traced only this often. */
const MAX_TRACES = 200;

/** Runs game code with every hazardous function wired to report its caller. This sees through aliases and packages. */
export function withTraps(found: (finding: Finding) => void, work: () => void): void {
  const undo: (() => void)[] = [];
  // `Date` itself is replaced last, so that `Date.now` is trapped on the real one.
  for (const hazard of [...HAZARDS.keys()].filter((name) => name !== '**').sort((a, b) => b.length - a.length)) {
    const [first, second] = hazard.split('.') as [string, string?];
    const owner = second ? Reflect.get(globalThis, first) : globalThis;
    const key = second ?? first;
    const own = Object.getOwnPropertyDescriptor(owner, key);
    let traces = 0;
    const report = (): void => {
      const [place] = traces++ < MAX_TRACES ? placesOf(new Error()) : [];
      if (place) found(hazardFinding(hazard, place));
    };
    const value = new Proxy(owner[key], {
      apply: (target, self, values) => {
        report();
        return Reflect.apply(target, self, values);
      },
      construct: (target, values, subclass) => {
        if (values.length === 0) report();
        return Reflect.construct(target, values, subclass);
      },
    });
    Object.defineProperty(owner, key, { value, configurable: true, writable: true });
    undo.push(() => (own ? Object.defineProperty(owner, key, own) : Reflect.deleteProperty(owner, key)));
  }
  try {
    work();
  } finally {
    for (const restore of undo) restore();
  }
}
