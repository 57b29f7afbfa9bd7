// What a game gets for EventTarget, whose own listeners no snapshot could read.
import { defineClass } from './classes.js';
import type { AnyFunction } from './functions.js';
import { definePrivateMembers, type PrivateMembers } from './private-members.js';

type Listener = ((event: Event) => void) | { handleEvent(event: Event): void };
type Options = boolean | { capture?: boolean; once?: boolean; signal?: AbortSignal } | null;

/** Checkpoints hold these fields. */
interface Entry {
  readonly type: string;
  readonly listener: Listener;
  readonly capture: boolean;
  readonly once: boolean;
  readonly signal: AbortSignal | undefined;
}

function entryOf(type: string, listener: Listener, options?: Options): Entry {
  const { capture, once, signal } = typeof options === 'boolean' ? { capture: options } : (options ?? {});
  return { type: String(type), listener, capture: Boolean(capture), once: Boolean(once), signal };
}

function isSame(a: Entry, b: Entry): boolean {
  return a.type === b.type && a.listener === b.listener && a.capture === b.capture;
}

function defineEventTarget(): AnyFunction {
  class Restorable {
    /** It is replaced and never changed, so a listener may add or remove others while an event is dispatched. */
    #entries: readonly Entry[] = [];

    addEventListener(type: string, listener: Listener | null, options?: Options): void {
      const entry = listener && entryOf(type, listener, options);
      const live = this.#entries.filter(({ signal }) => !signal?.aborted);
      if (entry && !live.some((other) => isSame(other, entry))) this.#entries = [...live, entry];
    }

    removeEventListener(type: string, listener: Listener, options?: Options): void {
      const entry = entryOf(type, listener, options);
      this.#entries = this.#entries.filter((other) => !isSame(other, entry));
    }

    /** Unlike the host's, it lets a listener's error stop the game. */
    dispatchEvent(event: Event): boolean {
      let isStopped = false;
      const stop = (): void => {
        isStopped = true;
      };
      for (const [key, value] of Object.entries({ target: this, currentTarget: this, stopImmediatePropagation: stop }))
        Object.defineProperty(event, key, { value, configurable: true });
      for (const entry of this.#entries.filter(({ type }) => type === event.type)) {
        const { listener, once, signal } = entry;
        if (isStopped || signal?.aborted || !this.#entries.includes(entry)) continue;
        if (once) this.#entries = this.#entries.filter((other) => other !== entry);
        if (typeof listener === 'function') listener.call(this, event);
        else listener.handleEvent(event);
      }
      return !event.defaultPrevented;
    }

    /** A static block in its place would make a built page keep the private field in a slow WeakMap. */
    static privateMembers(): PrivateMembers {
      return {
        names: ['listeners'],
        isDerived: false,
        parameters: 0,
        read: (it) => (#entries in it ? [it.#entries] : undefined),
        write(it, [entries]) {
          (it as Restorable).#entries = entries as Entry[];
        },
      };
    }
  }
  defineClass(Restorable, 'EventTarget');
  definePrivateMembers(Restorable, Restorable.privateMembers());
  return Restorable;
}

export const RestorableEventTarget = /* @__PURE__ */ defineEventTarget();
