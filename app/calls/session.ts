import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { Agent } from '../common/agent.ts';
import { HarnessError, isError } from '../common/errors.ts';
import { inert, inertDeep, inertLine, mapStrings } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { abortable, childOf } from '../common/time.ts';
import type { Gate, Sitting } from '../consent/gate.ts';
import { gate } from '../consent/services.ts';
import type { Phone, PhoneSelector } from '../phones/phone.ts';
import { phones } from '../phones/phones.ts';
import { settings } from '../store/settings.ts';
import { parseArguments, spell } from './arguments.ts';
import type { Call, CallContext, Caller, PhoneHandle, Tally } from './call.ts';
import { Deeds } from './deeds.ts';
import type { Dispatcher } from './dispatcher.ts';
import { handleOf } from './handle.ts';
import { guardCallbacks, whileAlive } from './lifeline.ts';
import type { Station } from './station.ts';

/** The half of a `Caller` that reaches back to the calling program. */
export type CallerIo = Pick<Caller, 'print' | 'notice' | 'saveFile' | 'readFile' | 'input'>;

export interface SessionOptions extends Partial<CallerIo> {
  agent: Agent;
  selector: PhoneSelector;
  /** The caller's `PHONE_HARNESS_*` variables. */
  variables?: Record<string, string>;
  tally?: Tally;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** Another phone than the session's own. */
  selector?: PhoneSelector;
  io?: Partial<CallerIo>;
}

const noFiles = () => Promise.reject(new HarnessError('Unsupported', 'This caller has no files to read or write.'));
const SILENT: CallerIo = { print() {}, notice() {}, saveFile: noFiles, readFile: noFiles, input: async () => null };

/** One script, command or MCP client: its calls, its phones and what it has done. */
export class Session {
  readonly id = randomUUID();
  readonly agent: Agent;
  readonly #options: SessionOptions;
  readonly #services: Services;
  readonly #dispatcher: Dispatcher;
  readonly #gate: Gate;
  #life = new AbortController();
  #closed = false;
  readonly #tally: Tally;
  readonly #running = new Set<Promise<unknown>>();
  readonly #opened = new Map<string, { phone: Phone; lost: boolean }>();
  readonly #warned = new Set<Phone | undefined>();
  readonly #visited = new Set<Station>();
  #selector: PhoneSelector;
  #deeds = new Deeds();
  #scripts = 0;
  /** Why the owner ended its turn, until a call has failed with that. */
  #untold: HarnessError | undefined;

  constructor(services: Services, dispatcher: Dispatcher, options: SessionOptions) {
    this.agent = options.agent;
    this.#options = options;
    this.#selector = options.selector;
    this.#services = services;
    this.#dispatcher = dispatcher;
    this.#gate = services.use(gate);
    this.#tally = options.tally ?? { actions: 0, consented: 0, actingMs: 0, since: Date.now() };
  }

  /** Aborts when the session ends, or when the owner interrupts what it is doing. */
  get signal(): AbortSignal {
    return this.#life.signal;
  }

  /** Whether a call or a script is running. */
  get busy(): boolean {
    return this.#running.size > 0 || this.#scripts > 0;
  }

  /** The actions that reached a phone since the script began, for the report of one that failed. */
  get done(): string[] {
    return this.#deeds.list();
  }

  /** Sets what the agent says it is doing. */
  claim({ task, step }: { task?: string; step?: string }): void {
    if (task !== undefined) this.agent.task = inertLine(task, 500);
    if (step !== undefined) this.agent.step = inertLine(step, 500);
    this.#dispatcher.publish();
  }

  /** Clears a whole script with the owner, where the policy wants that. Gives the function that marks its end. */
  async beginScript(source: string, signal: AbortSignal, notice: (line: string) => void): Promise<() => void> {
    this.#deeds = new Deeds();
    try {
      if (this.#untold) throw this.#untold;
      await this.#gate.beforeScript({ agent: this.agent, source: () => source, signal, notice });
    } catch (error) {
      if (error === this.#untold) this.#untold = undefined;
      throw error;
    }
    this.#scripts++;
    // Stop ends a script for good, even one that is between calls until after Resume.
    const { stopped } = this.#gate;
    const onStop = () => void this.interrupt(stopped.reason);
    stopped.addEventListener('abort', onStop, { once: true });
    return () => {
      stopped.removeEventListener('abort', onStop);
      this.#scripts--;
      this.#revive();
      // Or a later prompt would show this script's last step as the reason for something else.
      this.claim({ step: '' });
    };
  }

  call<Args extends z.ZodObject, Result extends z.ZodType>(
    call: Call<Args, Result>,
    args: z.input<Args>,
    options?: CallOptions,
  ): Promise<z.output<Result>>;
  call(name: string, args?: unknown, options?: CallOptions): Promise<unknown>;
  async call(which: Call | string, args: unknown = {}, options: CallOptions = {}): Promise<unknown> {
    const call = typeof which === 'string' ? this.#dispatcher.find(which) : which;
    const saved = new Set<string>();
    const work = this.#services
      .use(settings)
      .withVariables(this.#options.variables ?? {}, () => this.#run(call, args, options, saved));
    this.#running.add(work);
    this.#dispatcher.publish();
    try {
      const raw = await work;
      // A path that the caller saved to is its own, and of no use once masked.
      const result =
        saved.size > 0
          ? mapStrings(raw, (text) => (saved.has(text) ? text : this.#gate.redact(text)))
          : this.#gate.redact(raw);
      return call.verbatim ? result : inertDeep(result);
    } catch (error) {
      if (error === this.#untold) this.#untold = undefined;
      if (!isError(error)) throw error;
      const { message, data } = this.#gate.redact({ message: error.message, data: error.data });
      throw new HarnessError(error.name, inert(message), call.verbatim ? data : inertDeep(data));
    } finally {
      this.#running.delete(work);
      this.#dispatcher.publish();
    }
  }

  /** Resolves once the calls that are running have ended. */
  async idle(): Promise<void> {
    await Promise.allSettled(this.#running);
  }

  /** Cancels what is running, and gives up its phones once every finger is lifted. */
  async close(reason = new HarnessError('Cancelled', 'The caller went away.')): Promise<void> {
    this.#closed = true;
    await this.interrupt(reason);
    this.#dispatcher.forget(this);
  }

  /** The same, but a connection can be used again afterwards. A script stays refused to its end. */
  async interrupt(reason: HarnessError): Promise<void> {
    this.#life.abort(reason);
    await this.idle();
    this.#dispatcher.release(this);
    this.#revive();
  }

  /** Interrupts it for the owner. An agent that is between calls hears of it at its next. */
  dismiss(reason: HarnessError): Promise<void> {
    if (this.#scripts === 0) this.#untold = reason;
    return this.interrupt(reason);
  }

  #revive(): void {
    if (this.#life.signal.aborted && !this.#closed && this.#scripts === 0) this.#life = new AbortController();
  }

  async #run(call: Call, args: unknown, options: CallOptions, saved: Set<string>): Promise<unknown> {
    const life = childOf(this.signal, options.signal);
    const leave: (() => void)[] = [life.detach];
    const selector = options.selector ?? this.#selector;
    const io = { ...SILENT, ...this.#options, ...options.io };
    const given = guardCallbacks(args, life.signal, (value) => this.#gate.redact(value));
    let handle: Promise<PhoneHandle> | undefined;
    const context: CallContext = {
      signal: life.signal,
      services: this.#services,
      tally: this.#tally,
      caller: {
        agent: this.agent,
        selector,
        print: (text) => io.print(saved.has(text.trimEnd()) ? text : this.#gate.redact(text)),
        notice: (line) => io.notice(inert(line)),
        async saveFile(file) {
          const path = await whileAlive(life.signal, io.saveFile)(file);
          saved.add(path);
          return path;
        },
        readFile: whileAlive(life.signal, io.readFile),
        input: whileAlive(life.signal, io.input),
        variable: (name) => this.#options.variables?.[name],
      },
      phone: () => {
        handle ??= this.#take(() => spell(call, args), context, life.abort, leave);
        return handle;
      },
      claim: (claim) => this.claim(claim),
      choose: (chosen) => {
        this.#selector = chosen;
        this.#dispatcher.release(this);
      },
      call: (inner, innerArgs) => inner.run(context, parseArguments(inner, innerArgs)),
    };
    try {
      life.signal.throwIfAborted();
      if (this.#untold) throw this.#untold;
      const result = await context.call(call, given);
      // A read that outlasts its signal may show what the person has entered since.
      const { reason } = life.signal;
      if (isError(reason, 'ConsentDenied') && reason.data.reason === 'paused') throw reason;
      return result;
    } catch (error) {
      const opened = this.#opened.get(JSON.stringify(selector));
      if (opened && isError(error, 'DeviceDisconnectedError')) opened.lost = true;
      throw life.signal.aborted ? life.signal.reason : error;
    } finally {
      await handle?.catch(() => {});
      for (const step of leave) step();
    }
  }

  /** A session stays with the phone that it first got, so a lost phone is an error and never a switch to another. */
  async #open(selector: PhoneSelector, signal: AbortSignal): Promise<Phone> {
    const key = JSON.stringify(selector);
    const opened = this.#opened.get(key);
    if (opened && !opened.lost) return opened.phone;
    const phone = await this.#services.use(phones).open(opened ? { id: opened.phone.info.id } : selector, signal);
    this.#opened.set(key, { phone, lost: false });
    return phone;
  }

  async #take(source: () => string, context: CallContext, abort: (reason: unknown) => void, leave: (() => void)[]) {
    const { signal, caller } = context;
    const { stopped } = this.#gate;
    const onStop = () => abort(stopped.reason);
    stopped.addEventListener('abort', onStop, { once: true });
    leave.push(() => stopped.removeEventListener('abort', onStop));

    this.#warn(this.#services.use(settings).warning(), caller);
    const station = this.#dispatcher.stationOf(await abortable(this.#open(caller.selector, signal), signal));
    const { phone, screen } = station;
    const sitting: Sitting = { agent: this.agent, phone, screen, signal, notice: caller.notice };
    if (this.#scripts === 0) await this.#gate.beforeScript({ ...sitting, source });
    leave.push(
      await station.lease.enter(this, signal, (holder) =>
        caller.notice(`Waiting for ${phone.info.label}, which ${holder.agent.name} is using.`),
      ),
    );
    await this.#gate.admit(sitting);
    leave.push(this.#gate.watch(sitting, abort));
    signal.throwIfAborted();
    if (this.#visited.has(station) && station.lastSession !== this.id)
      caller.notice(`Another agent has had ${phone.info.label} in the meantime, so its screen may have changed.`);
    this.#visited.add(station);
    station.lastSession = this.id;
    this.#warn(phone.warning?.(), caller, phone);
    return handleOf(station, this.#gate, sitting, {
      tally: this.#tally,
      deeds: this.#deeds,
      announce: (event) => this.#dispatcher.announce(event),
    });
  }

  /** Once for each phone, and once for the host itself. */
  #warn(warning: string | undefined, caller: Caller, about?: Phone): void {
    if (!warning || this.#warned.has(about)) return;
    this.#warned.add(about);
    caller.notice(warning);
  }
}
