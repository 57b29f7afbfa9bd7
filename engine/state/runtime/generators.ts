// A generator as plain data: its body, the number of the `yield` at which it stopped, and its local variables.
// After a restore, the body is called again with that number, and skips ahead to the `yield` without doing anything.
import { hiddenContentsOf } from './contents.js';
import { nameClasses, nameValues } from './engine-names.js';
import { type AnyFunction, examineFunction, type Site, share } from './functions.js';
import { setTraits } from './hidden.js';
import { checkObject } from './iterators.js';
import { EXIT, RETURN } from './names.js';

type Body = (this: unknown, step: number, locals: object) => Generator<unknown, unknown, unknown>;
type Method = 'next' | 'throw' | 'return';
type Result = IteratorResult<unknown>;

/** The steps that are not the number of a `yield`. */
const UNSTARTED = 0;
const RUNNING = -1;
const DONE = -2;

const NO_LOCALS = /* @__PURE__ */ Object.freeze({});
const GENERATOR_FUNCTION = /* @__PURE__ */ Object.getPrototypeOf(function* () {});

/** A body leaves these here just before it yields. */
let stoppedAt = UNSTARTED;
let stoppedWith: object = NO_LOCALS;
let delegatedTo: Iterator<unknown> | undefined;

/** `yield value` is compiled to `yield suspend(step, value, locals)`. */
export function suspend(step: number, value: unknown, locals: object): unknown {
  stoppedAt = step;
  stoppedWith = locals;
  delegatedTo = undefined;
  return value;
}

/** The same for `yield*`. The body is not run again until the inner iterator has finished. */
export function delegate(step: number, inner: Iterator<unknown>, locals: object): void {
  suspend(step, undefined, locals);
  delegatedTo = inner;
}

class RestorableGenerator {
  #body: Body | undefined;
  #self: unknown;
  #locals: object;
  #step = UNSTARTED;
  #inner: Iterator<unknown> | undefined;
  /** The call of the body that is waiting at the `yield`. No snapshot holds it. */
  #call: ReturnType<Body> | undefined;

  constructor(body: Body | undefined, self: unknown, locals: object) {
    this.#body = body;
    this.#self = self;
    this.#locals = locals;
  }

  next(value?: unknown): Result {
    return this.#resume('next', value);
  }

  throw(error?: unknown): Result {
    return this.#resume('throw', error);
  }

  return(value?: unknown): Result {
    return this.#resume('return', value);
  }

  #resume(method: Method, sent: unknown): Result {
    const step = this.#step;
    if (step === RUNNING) throw new TypeError('Generator is already running');
    if (step === DONE) {
      if (method === 'throw') throw sent;
      return { value: method === 'return' ? sent : undefined, done: true };
    }
    this.#step = RUNNING;
    try {
      return this.#run(step, method, sent);
    } finally {
      if (this.#step === RUNNING) this.#finish();
    }
  }

  /** Runs until there is something to hand to the caller. It sets the step only if the generator goes on. */
  #run(step: number, method: Method, sent: unknown): Result {
    for (;;) {
      if (this.#inner) {
        try {
          const result = forward(this.#inner, method, sent);
          if (!result.done) return this.#stop(step, result);
          sent = result.value;
          if (method === 'throw') method = 'next';
        } catch (error) {
          method = 'throw';
          sent = error;
        }
      }
      // A `finally` block must learn of a return, and its variables can only be set by a new call.
      if (method === 'return') this.#call = this.#callBody(step, { ...this.#locals, [EXIT]: [RETURN, sent] });
      this.#call ??= this.#callBody(step, this.#locals);
      const result = method === 'next' ? this.#call.next(sent) : this.#call[method](sent);
      if (result.done) return result;
      step = stoppedAt;
      this.#locals = stoppedWith;
      this.#inner = delegatedTo;
      if (!this.#inner) return this.#stop(step, result);
      method = 'next';
      sent = undefined;
    }
  }

  #callBody(step: number, locals: object): ReturnType<Body> {
    const call = this.#body!.call(this.#self, step, locals);
    if (step !== UNSTARTED) call.next();
    return call;
  }

  #stop(step: number, result: Result): Result {
    this.#step = step;
    return result;
  }

  #finish(): void {
    this.#step = DONE;
    this.#locals = NO_LOCALS;
    this.#body = this.#self = this.#inner = this.#call = undefined;
  }

  /** This is not a static block, so that a page with no generator can leave the class out. */
  static register(): typeof RestorableGenerator {
    const { prototype } = RestorableGenerator;
    nameClasses({ Generator: RestorableGenerator });
    nameValues({ 'no locals': NO_LOCALS });
    Object.setPrototypeOf(prototype, GENERATOR_FUNCTION.prototype);
    Reflect.deleteProperty(prototype, 'constructor');
    setTraits(prototype, {
      unhashed: true,
      hidden: {
        names: ['body', 'this', 'locals', 'step', 'yield*'],
        create: () => new RestorableGenerator(undefined, undefined, NO_LOCALS),
        read: (it: RestorableGenerator) => [it.#body, it.#self, it.#locals, it.#step, it.#inner],
        write(it: RestorableGenerator, values) {
          it.#body = values[0] as Body | undefined;
          it.#self = values[1];
          it.#locals = values[2] as object;
          it.#step = values[3] as number;
          it.#inner = values[4] as Iterator<unknown> | undefined;
          it.#call = undefined;
        },
      },
      contents: (it: RestorableGenerator) => [
        ...Object.entries(it.#locals),
        ...(it.#body ? hiddenContentsOf(it.#body) : []),
        ...Object.entries({ this: it.#self, 'yield*': it.#inner }).filter(([, value]) => value !== undefined),
      ],
    });
    return RestorableGenerator;
  }
}

const Registered = /* @__PURE__ */ RestorableGenerator.register();

/** Passes a call on to the iterator of a `yield*`, which need not have `throw` or `return`. */
function forward(inner: Iterator<unknown>, method: Method, sent: unknown): Result {
  if (method === 'next') return checkObject(inner.next(sent));
  const handler = inner[method] ?? undefined;
  if (handler !== undefined) return checkObject(Reflect.apply(handler, inner, [sent]));
  if (method === 'return') return { value: sent, done: true };
  const close = inner.return ?? undefined;
  if (close !== undefined) checkObject(Reflect.apply(close, inner, []));
  throw new TypeError("The iterator does not provide a 'throw' method");
}

const sharedBodies = /* @__PURE__ */ new WeakMap<Site, AnyFunction>();
const sitesOfBodies = /* @__PURE__ */ new WeakMap<AnyFunction, Site>();

/** A body that captures nothing is made once, and shared by all of the function's generators. */
export function sharedBody(site: Site): AnyFunction {
  if (!sharedBodies.has(site)) {
    const body = share(site.factory(), '', site.uses);
    sharedBodies.set(site, body);
    sitesOfBodies.set(body, site);
  }
  return sharedBodies.get(site)!;
}

export function siteOfSharedBody(body: AnyFunction): Site | undefined {
  return sitesOfBodies.get(body);
}

export function startGenerator(body: Body, self: unknown, locals: object): object {
  return new Registered(body, self, locals);
}

/** Makes the ordinary function that stands for a generator function look like one. */
export function generatorFunction<T extends AnyFunction>(target: T): T {
  Object.defineProperty(target, 'prototype', { value: Object.create(GENERATOR_FUNCTION.prototype), writable: true });
  return Object.setPrototypeOf(target, GENERATOR_FUNCTION);
}

export function notConstructor(): never {
  throw new TypeError('A generator function is not a constructor');
}

/** Marks a generator function that the compile step left as it was. */
export function refuseGenerators<T extends AnyFunction>(target: T, refusal: string): T {
  setTraits(target.prototype, { refusal });
  return target;
}

/**
 * A generator keeps the parts of an expression that come before a `yield`. For a global or a method, it keeps only a
 * value that is sure to be restorable. This gives undefined for any other, which is then looked up again on resuming.
 */
export function keepable(value: unknown): unknown {
  if (typeof value === 'function') return examineFunction(value).kind === 'refused' ? undefined : value;
  return typeof value === 'object' ? undefined : value;
}

export function invoke(method: AnyFunction, self: unknown, ...given: unknown[]): unknown {
  return Reflect.apply(method, self, given);
}
