import { Readable } from 'node:stream';
import type { SimulatedPhone } from './phone.ts';
import { type Chain, type Command, parseScript, type Script, type Word } from './shell-syntax.ts';

type Write = (data: string | Uint8Array) => void;

/** A running program's view of the phone. */
export interface Process {
  phone: SimulatedPhone;
  /** Without the program's own name. */
  args: string[];
  env: Record<string, string>;
  stdin: Readable;
  out: Write;
  err: Write;
  /** Writes to `/dev/tty`, where the command has a terminal. */
  tty: Write | undefined;
  /** Aborts on a hang-up: the stream closed or the phone was unplugged. */
  signal: AbortSignal;
  /** The time as this shell has spent it, which a busy test machine does not stretch. */
  clock: { now: number };
}

/** Gives, or resolves to, the exit code; anything but a number means 0. */
export type Program = (process: Process) => unknown;

const HUNG_UP = 129;
const noInput = () => Readable.from([]);

export class Shell {
  #process: Process;
  #status = 0;
  #exited = false;
  readonly #jobs: Promise<unknown>[] = [];

  constructor(process: Process) {
    this.#process = { ...process, env: { ...process.env } };
  }

  async run(source: string): Promise<number> {
    try {
      return await this.#script(parseScript(source));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      this.#process.err(`/system/bin/sh: ${error.message}\n`);
      return 1;
    }
  }

  #fork(changes: Partial<Process>): Shell {
    const child = new Shell({ ...this.#process, ...changes });
    child.#status = this.#status;
    return child;
  }

  async #script(script: Script): Promise<number> {
    for (const chain of script) {
      if (!chain.background) await this.#chain(chain);
      else this.#jobs.push(this.#fork({ stdin: noInput(), clock: { ...this.#process.clock } }).#chain(chain));
    }
    return this.#status;
  }

  async #chain({ links }: Chain): Promise<void> {
    for (const { operator, pipeline } of links) {
      if (this.#exited || this.#process.signal.aborted) return;
      if (operator !== ';' && (operator === '&&') !== (this.#status === 0)) continue;
      let { stdin } = this.#process;
      for (const command of pipeline.slice(0, -1)) {
        const chunks: Buffer[] = [];
        const shell = this.#fork({});
        await shell.#command(command, { ...shell.#process, stdin, out: (data) => chunks.push(Buffer.from(data)) });
        stdin = Readable.from(chunks);
      }
      this.#status = await this.#command(pipeline.at(-1) as Command, { ...this.#process, stdin });
    }
  }

  async #command({ words, group, redirects }: Command, process: Process): Promise<number> {
    for (const { operator, target } of redirects) redirect(process, operator, (await this.#expand(target)).join(' '));
    if (group) return this.#fork(process).#script(group);
    const fields: string[] = [];
    for (const word of words) fields.push(...(await this.#expand(word)));
    const assigned: Record<string, string> = {};
    for (; /^(\w+=|(exec|export|env|nohup|setsid)$)/.test(fields[0] ?? ''); fields.shift()) {
      const [name, ...value] = fields[0].split('=');
      if (value.length > 0) assigned[name] = value.join('=');
      if (name === 'nohup' || name === 'setsid') process.signal = process.phone.poweredOn;
    }
    const [path, ...args] = fields;
    if (path === undefined) Object.assign(this.#process.env, assigned);
    if (path === 'trap' && args[0] === '' && args.includes('HUP')) this.#process.signal = process.phone.poweredOn;
    if (path === 'wait') await Promise.all(this.#jobs);
    if (path === 'exit') this.#exited = true;
    if (path === 'exit') return Number(args[0] ?? this.#status);
    if ([undefined, 'trap', 'wait', 'cd'].includes(path)) return 0;
    try {
      const name = path.replace(/^\/system\/bin\//, '');
      return await process.phone.execute(name, { ...process, args, env: { ...process.env, ...assigned } });
    } catch (error) {
      if (process.signal.aborted) return HUNG_UP;
      throw error;
    }
  }

  async #expand(word: Word): Promise<string[]> {
    const fields: string[] = [];
    const append = (text: string) => fields.push((fields.pop() ?? '') + text);
    for (const part of word) {
      if ('text' in part) {
        append(part.text);
        continue;
      }
      let value = '';
      if ('variable' in part)
        value = part.variable === '?' ? `${this.#status}` : (this.#process.env[part.variable] ?? '');
      else await this.#fork({ out: (data) => (value += Buffer.from(data)) }).#script(part.script);
      value = value.replace(/\n+$/, '');
      const [first, ...rest] = part.quoted ? [value] : (value.match(/\S+/g) ?? []);
      if (first !== undefined) append(first);
      fields.push(...rest);
    }
    return fields;
  }
}

function redirect(process: Process, operator: string, target: string): void {
  const { files } = process.phone;
  const stream = operator.startsWith('2') ? 'err' : 'out';
  if (operator === '<') process.stdin = Readable.from([files.get(target) ?? Buffer.alloc(0)]);
  else if (operator.endsWith('&')) process[stream] = target === '2' ? process.err : process.out;
  else if (target === '/dev/null') process[stream] = () => {};
  else {
    if (!operator.endsWith('>>') || !files.has(target)) files.set(target, Buffer.alloc(0));
    process[stream] = (data) => files.set(target, Buffer.concat([files.get(target) as Buffer, Buffer.from(data)]));
  }
}
