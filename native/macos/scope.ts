import type { Bindings, MessageArgument, Ref } from './bindings.ts';
import { sdk } from './constants.ts';

/** Core Foundation and Objective-C values, which live until the work given to `scoped` returns. */
export class Scope {
  readonly c: Bindings;
  readonly #owned: Ref[] = [];
  readonly #strings = new Map<string, Ref>();

  constructor(bindings: Bindings) {
    this.c = bindings;
  }

  /** Takes the result of a Create or Copy function, or of `new` or `init`. */
  own<T extends Ref | null>(value: T): T {
    if (value) this.#owned.push(value);
    return value;
  }

  release(): void {
    for (const value of this.#owned.splice(0).reverse()) this.c.CFRelease(value);
  }

  string(text: string): Ref {
    // The spare unit keeps the buffer's address from being null when the text is empty.
    const made =
      this.#strings.get(text) ??
      this.own(this.c.CFStringCreateWithCharacters(null, Buffer.from(`${text}\0`, 'utf16le'), text.length));
    this.#strings.set(text, made);
    return made;
  }

  /** Empty for anything that is not a string. */
  text(value: Ref | null): string {
    if (!value || this.c.CFGetTypeID(value) !== this.c.CFStringGetTypeID()) return '';
    const length = this.c.CFStringGetLength(value);
    const utf16 = Buffer.alloc(length * 2);
    if (length > 0) this.c.CFStringGetCharacters(value, { location: 0, length }, utf16);
    return utf16.toString('utf16le');
  }

  number(value: Ref | null): number {
    const out = new Float64Array(1);
    if (value) this.c.CFNumberGetValue(value, sdk.kCFNumberFloat64Type, out);
    return out[0] ?? 0;
  }

  flag(value: Ref | null): boolean {
    return value !== null && this.c.CFBooleanGetValue(value);
  }

  list(value: Ref | null): Ref[] {
    if (!value) return [];
    return Array.from({ length: this.c.CFArrayGetCount(value) }, (_, at) => this.c.CFArrayGetValueAtIndex(value, at));
  }

  entry(dictionary: Ref | null, key: string): Ref | null {
    return dictionary && this.c.CFDictionaryGetValue(dictionary, this.string(key));
  }

  class(framework: string, name: string): Ref | null {
    this.c.loadFramework(framework);
    return this.c.objc_getClass(name);
  }

  send(receiver: Ref | null, selector: string, first: MessageArgument = null, second: MessageArgument = null) {
    return this.c.objc_msgSend(receiver, this.c.sel_registerName(selector), first, second);
  }

  /** For a result narrower than a pointer, above which the register holds rubbish. */
  sendFor(bits: 8 | 32, ...message: Parameters<Scope['send']>): number {
    return Number(BigInt.asIntN(bits, this.send(...message) ?? 0n));
  }
}

export function scoped<T>(bindings: Bindings, work: (scope: Scope) => T): T {
  const pool = bindings.objc_autoreleasePoolPush();
  const scope = new Scope(bindings);
  try {
    return work(scope);
  } finally {
    scope.release();
    bindings.objc_autoreleasePoolPop(pool);
  }
}
