// Runs inside QuickJS, which reports no unhandled rejections, and finds them.

interface Fate {
  handled: boolean;
}

const fates = new WeakMap<object, Fate>();
/** The promises are held weakly. QuickJS counts references, so one that the script lets go of is gone at once. */
const rejections = new Set<{ promise: WeakRef<object>; fate: Fate; reason: unknown }>();
let watching = false;

export const isHandled = (promise: object) => fates.get(promise)?.handled;

/** The script's `Promise`. Awaiting a subclass calls its `then`, so every way of handling one passes there. */
export class ScriptPromise<T> extends Promise<T> {
  constructor(executor: ConstructorParameters<typeof Promise<T>>[0]) {
    super(executor);
    // Watching makes a promise too, which needs no watching.
    if (watching) return;
    const fate = { handled: false };
    fates.set(this, fate);
    watching = true;
    try {
      super.then(undefined, (reason) => fate.handled || rejections.add({ promise: new WeakRef(this), fate, reason }));
    } finally {
      watching = false;
    }
  }

  // biome-ignore lint/suspicious/noThenProperty: it is a promise
  override then<A = T, B = never>(
    fulfilled?: ((value: T) => A | PromiseLike<A>) | null,
    rejected?: ((reason: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    const fate = fates.get(this);
    if (fate) fate.handled = true;
    return super.then(fulfilled, rejected);
  }
}

/** An async function gives the engine's own kind of promise, so `compile` has each one called through this. */
export function runAsync(body: (...args: unknown[]) => Promise<unknown>, args: unknown[]): Promise<unknown> {
  const own = body(...args);
  return new ScriptPromise((resolve, reject) => own.then(resolve, reject));
}

// So does an async generator.
const generators = Object.getPrototypeOf(async function* () {}).prototype;
for (const method of ['next', 'return', 'throw']) {
  const step = generators[method];
  generators[method] = function (this: unknown, value: unknown) {
    return ScriptPromise.resolve(step.call(this, value));
  };
}

/** Reports each rejection that can no longer be handled: its promise is gone, or with `final` the script is over. */
export function reportUnhandled(report: (reason: unknown) => void, { final }: { final: boolean }): void {
  for (const rejection of rejections) {
    if (rejection.fate.handled) rejections.delete(rejection);
    else if (final || !rejection.promise.deref()) report(rejection.reason);
  }
}
