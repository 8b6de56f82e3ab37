import { EventEmitter } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import type { SimulatedPhone } from '../adb/phone.ts';
import type { Process } from '../adb/shell.ts';
import { Failure, serve } from './requests.ts';
import { type StageFaults, stageOf } from './stage.ts';

const PID = 4242;
const BEAT_MS = 500;
const COST_OF = { tree: 'residentTree', app: 'residentInput', still: undefined };
/** The Java reader gives an app this long to react to a touch or key before it looks for the focused field. */
const REACTION_MS = 150;

export interface ReaderFaults extends StageFaults {
  start?: 'aborts' | 'throws' | 'hangs';
  /** What happens at the next request of this kind. All but `idle` carry the request out first. */
  at?: { op: string; does: 'hang' | 'freeze' | 'die' | 'throw' | 'garble' | 'idle' | 'unplug' };
  /** A vendor library that prints between messages. */
  noisy?: boolean;
  /** Changes to the screen are not pushed. */
  silent?: boolean;
}

/** The on-phone reader of one simulated phone. It emits `request` as each arrives, and `exit`. */
export class SimulatedReader extends EventEmitter {
  faults: ReaderFaults = {};
  /** Labels of apps besides the device's own, by id. */
  readonly labels = new Map<string, string>();
  readonly requests: { op: string }[] = [];
  starts = 0;
  /** Set while it runs: ends it as a minute without requests does. */
  goIdle: (() => void) | undefined;
  readonly #phone: SimulatedPhone;

  constructor(phone: SimulatedPhone) {
    super();
    this.#phone = phone;
    phone.programs.set('dev.phoneharness.Reader', (process) => this.#main(process));
  }

  async #main(process: Process): Promise<number> {
    const phone = this.#phone;
    const send = (message: object) => {
      process.out(
        `${this.faults.noisy ? 'open /data/system/theme failed\nno newline ' : ''}PHR1 ${JSON.stringify(message)}\n`,
      );
      return 0;
    };
    if (!phone.files.get(process.env.CLASSPATH)?.toString('latin1').startsWith('dex\n')) return 134;
    phone.files.delete(process.env.CLASSPATH);
    await phone.spend('residentStart');
    if (this.faults.start === 'aborts') return 134;
    if (process.args[0] === 'apps') {
      const apps = [...phone.device.apps.map(({ id, label }) => [id, label]), ...this.labels];
      return send({ event: 'apps', apps: apps.map(([id, label]) => ({ id, label })) });
    }
    this.starts++;
    const failed = (error: string, message: string) => send({ event: 'failed', error, message });
    if (this.faults.start === 'throws') return failed('crashed', 'java.lang.NoSuchMethodError: connect');
    if (phone.automation) return failed('busy', 'another automation tool is connected to the phone');
    phone.automation = 'reader';
    try {
      return await this.#session(process, send);
    } finally {
      phone.automation = undefined;
      this.goIdle = undefined;
      this.emit('exit');
    }
  }

  #session({ stdin, out }: Process, write: (message: object) => void): Promise<number> {
    const phone = this.#phone;
    const stage = stageOf(phone, () => this.faults);
    const cancels = new Map<number, AbortController>();
    const lanes = { reads: Promise.resolve(), actions: Promise.resolve() };
    let [revision, stopped, frozen, pushDue, injectedAt] = [0, false, this.faults.start === 'hangs', false, 0];

    const send = (message: object) => {
      const state = { revision, locked: stage.locked(), awake: stage.awake(), ...stage.size() };
      if (!frozen && !stopped) write({ ...message, state });
    };
    const changed = () => {
      if (this.faults.silent) return;
      revision++;
      if (pushDue) return;
      pushDue = true;
      setImmediate(() => {
        pushDue = false;
        send({ event: 'state' });
      });
    };

    return new Promise((resolve) => {
      const beat = setInterval(() => this.faults.silent || send({ event: 'state' }), BEAT_MS).unref();
      const exit = (code: number) => {
        stopped = true;
        clearInterval(beat);
        phone.device.off('change', changed);
        for (const cancel of cancels.values()) cancel.abort();
        void lanes.actions.then(() => resolve(code));
      };
      this.goIdle = () => {
        send({ event: 'idle' });
        exit(0);
      };

      const answer = async (request, signal: AbortSignal) => {
        const fault = this.faults.at?.op === request.op ? this.faults.at.does : undefined;
        if (fault) this.faults.at = undefined;
        if (fault === 'idle') return this.goIdle?.();
        const pause = async (ms: number) => {
          if (ms > 0) await delay(ms, undefined, { signal }).catch(() => {});
          if (signal.aborted) throw new Failure('cancelled', 'cancelled');
        };
        await phone.roundTrip();
        const cost = request.op in COST_OF ? COST_OF[request.op] : 'residentInput';
        if (cost) await phone.spend(cost);
        if (phone.costs && ['text', 'clear'].includes(request.op)) {
          await delay(Math.max(0, injectedAt + REACTION_MS - performance.now()));
        }
        const reply = await serve(stage, request, pause).catch((error) => ({
          error: error instanceof Failure ? error.code : 'crashed',
          message: error.message,
        }));
        if (['touch', 'key'].includes(request.op)) injectedAt = performance.now();
        if (fault === 'freeze') frozen = true;
        else if (fault === 'die') exit(139);
        else if (fault === 'unplug') phone.cut();
        else if (fault === 'garble') out('PHR1 {"id":\n');
        else if (fault === 'throw')
          send({ id: request.id, error: 'crashed', message: 'java.lang.NullPointerException' });
        else if (fault !== 'hang') send({ ...reply, id: request.id });
      };

      createInterface({ input: stdin })
        .on('close', () => frozen || exit(0))
        .on('line', (line) => {
          if (frozen || stopped) return;
          const request = JSON.parse(line);
          if (request.op === 'quit') return exit(0);
          if (request.op === 'cancel') return cancels.get(request.id)?.abort();
          this.requests.push(request);
          this.emit('request', request);
          const cancel = new AbortController();
          cancels.set(request.id, cancel);
          const lane = request.op in COST_OF ? 'reads' : 'actions';
          lanes[lane] = lanes[lane]
            .then(() => answer(request, cancel.signal))
            .then(() => void cancels.delete(request.id));
        });
      // Before it is ready it has told nobody its id, and only the end of its input stops it.
      if (frozen) stdin.on('data', (data) => String(data).includes('quit') && exit(0));
      phone.programs.set('kill', ({ args }) => (args.join(' ') === `-9 ${PID}` ? exit(137) : 1));
      phone.device.on('change', changed);
      send({ event: 'ready', pid: PID });
    });
  }
}
