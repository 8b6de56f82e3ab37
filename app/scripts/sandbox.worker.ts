// A thread that runs one script at a time, each in a new QuickJS runtime with no files, network or processes.
import { readFileSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import variant from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSHandle, Scope } from 'quickjs-emscripten-core';
import { readManifest, signaturesOf } from '../calls/manifest.ts';
import { builtEntry } from '../common/package-files.ts';
import { failureReport } from '../wire/outcome.ts';
import type { ScriptOutcome, ScriptRequest } from '../wire/protocol.ts';
import { compile } from './compile.ts';
import { explain } from './explain.ts';
import type { FromGuest, FromSandbox, ToGuest, ToSandbox } from './messages.ts';

declare const WebAssembly: { Memory: new (limits: { initial: number; maximum: number }) => { buffer: ArrayBuffer } };

const PAGES_PER_MB = 16;
const MEMORY_MB = { initial: 32, maximum: 256 };
const MAX_STACK_BYTES = 512 * 1024;
const MAX_COMPUTE_MS = 10_000;
const MAX_OPEN_CALLS = 1000;
const WRITE_BATCH_CHARS = 64 * 1024;
const WRITE_BATCH_MS = 20;
const HELPERS = 'agent_helpers.ts';

const memory = new WebAssembly.Memory({
  initial: MEMORY_MB.initial * PAGES_PER_MB,
  maximum: MEMORY_MB.maximum * PAGES_PER_MB,
});
const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory: memory }));
const guest = readFileSync(builtEntry('guest'), 'utf8');
const signatures = JSON.stringify(signaturesOf(readManifest()));
const post = (message: FromSandbox) => parentPort?.postMessage(message);
const limit = (message: string) => failureReport({ name: 'LimitExceeded', message });
const memoryIsOver = (megabytes: number) => memory.buffer.byteLength > megabytes * 2 ** 20;
const outOfMemory = () => limit(`The script needed more than ${MEMORY_MB.maximum} MB. Make it hold less at once.`);

class Run {
  readonly #scope = new Scope();
  readonly #runtime = this.#scope.manage(quickjs.newRuntime());
  readonly #vm = this.#scope.manage(this.#runtime.newContext());
  readonly #bridge = this.#scope.manage(this.#vm.newObject());
  readonly #names: string[];
  readonly #sources = new Map<string, string>();
  readonly #timers = new Set<NodeJS.Timeout>();
  #outcome: ScriptOutcome | undefined;
  #deadline = Number.POSITIVE_INFINITY;
  #openCalls = 0;
  #unwritten = '';
  #writtenAt = 0;

  constructor() {
    const vm = this.#vm;
    const lend = (name: string, value: QuickJSHandle) =>
      value.consume((handle) => vm.setProp(this.#bridge, name, handle));
    lend('signatures', vm.newString(signatures));
    lend(
      'post',
      vm.newFunction('post', (json) => this.#hear(JSON.parse(vm.getString(json)))),
    );
    lend(
      'toBase64',
      vm.newFunction('toBase64', (bytes) =>
        vm.getArrayBuffer(bytes).consume(({ value }) => vm.newString(Buffer.from(value).toString('base64'))),
      ),
    );
    lend(
      'fromBase64',
      vm.newFunction('fromBase64', (text) =>
        vm.newArrayBuffer(new Uint8Array(Buffer.from(vm.getString(text), 'base64')).buffer),
      ),
    );
    this.#runtime.setMaxStackSize(MAX_STACK_BYTES);
    vm.unwrapResult(vm.evalCode(`(bridge) => {${guest}}`, '<harness>')).consume((prelude) =>
      vm.unwrapResult(vm.callFunction(prelude, vm.undefined, this.#bridge)).dispose(),
    );
    this.#names = vm.getProp(this.#bridge, 'names').consume(vm.getString).split(',');
    this.#runtime.setInterruptHandler(() => {
      const now = performance.now();
      if (now - this.#writtenAt > WRITE_BATCH_MS) this.#flush();
      if (now > this.#deadline)
        this.#outcome ??= limit(
          `The script computed for ${MAX_COMPUTE_MS / 1000} s without a pause. Look for a loop that never ends.`,
        );
      return this.#outcome !== undefined;
    });
  }

  start({ source, filename, helpers }: ScriptRequest): void {
    const main = filename === HELPERS ? 'script.ts' : filename;
    if (helpers !== undefined) this.#sources.set(HELPERS, helpers);
    this.#sources.set(main, source);
    const modules = new Map([['phone-harness', `export const { ${this.#names} } = globalThis;`]]);
    for (const [file, text] of this.#sources) modules.set(file, this.#compile(file, text));
    this.#runtime.setModuleLoader(
      (name) =>
        modules.get(name) ?? {
          error: new Error(
            `Cannot import ${JSON.stringify(name)}: a script has the phone helpers and ${HELPERS}, and no other module.`,
          ),
        },
      (_base, name) =>
        name === main
          ? name
          : name
              .replace(/^(\.\/)?agent_helpers(\.[jt]s)?$/, HELPERS)
              .replace(/^phone-harness\/script$/, 'phone-harness'),
    );
    this.#enter('start', JSON.stringify([helpers !== undefined, main]));
  }

  deliver(message: ToGuest): void {
    if (message.type === 'reply') this.#openCalls--;
    this.#enter('receive', JSON.stringify(message));
  }

  #compile(file: string, text: string): string {
    try {
      return compile(text);
    } catch (error) {
      const { message, loc } = error as Error & { loc?: { line: number } };
      const stack = `${file}:${loc?.line}`;
      this.#outcome ??= explain(
        { name: 'SyntaxError', message: message.replace(/ \(\d+:\d+\)$/, ''), stack },
        this.#sources,
        this.#names,
      );
      return '';
    }
  }

  #hear(message: FromGuest): void {
    if (this.#outcome) return;
    if (message.type === 'write' && message.stream === 'stdout') {
      this.#unwritten += message.text;
      if (this.#unwritten.length > WRITE_BATCH_CHARS) this.#flush();
      return;
    }
    this.#flush();
    if (message.type === 'exit') this.#outcome = { exitCode: message.code, report: '' };
    else if (message.type === 'failed')
      this.#outcome = /^(InternalError: out of memory|Error: null)$/.test(`${message.name}: ${message.message}`)
        ? outOfMemory()
        : explain(message, this.#sources, this.#names);
    else if (message.type === 'timer') {
      const timer = setTimeout(
        () => this.#timers.delete(timer) && this.deliver({ type: 'timer', id: message.id }),
        Math.min(message.ms || 0, 2 ** 31 - 1),
      );
      this.#timers.add(timer);
    } else if (message.type === 'call' && ++this.#openCalls > MAX_OPEN_CALLS) {
      this.#outcome = limit(`The script has more than ${MAX_OPEN_CALLS} calls under way. Put \`await\` before each.`);
    } else post(message);
  }

  #flush(): void {
    if (!this.#unwritten) return;
    post({ type: 'write', stream: 'stdout', text: this.#unwritten });
    this.#unwritten = '';
    this.#writtenAt = performance.now();
  }

  /** Calls the guest, then lets the script run as far as it can. */
  #enter(entry: 'start' | 'receive', json: string): void {
    const vm = this.#vm;
    const call = (name: string, ...args: QuickJSHandle[]) => {
      if (this.#outcome) return;
      const result = vm.callMethod(this.#bridge, name, args);
      const jobs = this.#runtime.executePendingJobs();
      if (result.error || jobs.error) this.#outcome ??= outOfMemory();
      result.dispose();
      jobs.dispose();
    };
    this.#deadline = performance.now() + MAX_COMPUTE_MS;
    vm.newString(json).consume((text) => call(entry, text));
    call('endIfIdle');
    this.#flush();
    if (!this.#outcome && this.#openCalls === 0 && this.#timers.size === 0) {
      // With its memory full, the guest cannot even say so.
      this.#outcome = memoryIsOver(MEMORY_MB.maximum * 0.9)
        ? outOfMemory()
        : failureReport({ name: 'Error', message: 'The script awaits a promise that nothing can settle.' });
    }
    if (this.#outcome) this.#end(this.#outcome);
  }

  #end(outcome: ScriptOutcome): void {
    for (const timer of this.#timers) clearTimeout(timer);
    // Once its memory has grown, the binding loses track of a context and the runtime cannot be freed.
    const grown = memoryIsOver(MEMORY_MB.initial);
    const reusable = this.#openCalls === 0 && !grown && !outcome.report.startsWith('LimitExceeded');
    post({ type: 'end', outcome, reusable });
    run = undefined;
    if (!reusable) return;
    this.#scope.dispose();
    run = new Run();
  }
}

// The next script's runtime is made ahead of it, as is the first pass through the compiler.
let run: Run | undefined = new Run();
compile('const warm: number = 1; print(warm);');

post({ type: 'loaded' });
parentPort?.on('message', (message: ToSandbox) => {
  if (message.type === 'run') run?.start(message.script);
  else run?.deliver(message);
});
