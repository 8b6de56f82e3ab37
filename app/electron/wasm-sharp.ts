import { createRequire, Module } from 'node:module';

/**
 * Makes sharp fall back on its WebAssembly build, by letting its native one export nothing. On Linux, Electron brings
 * the system's GLib into the process, and the native build then hands it the objects of its own GLib and crashes:
 * https://github.com/electron/electron/issues/46323
 */
export function preferWasmSharp(): void {
  const fromSharp = createRequire(createRequire(import.meta.url).resolve('sharp'));
  try {
    const native = fromSharp.resolve(`@img/sharp-linux-${process.arch}/sharp.node`);
    fromSharp.cache[native] = Object.assign(new Module(native), { exports: undefined, loaded: true });
  } catch {
    // With no native build installed, sharp falls back by itself.
  }
}
