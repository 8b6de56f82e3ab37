import { z } from 'zod';
import { createStore } from 'zustand/vanilla';
import { defineCall, nothing } from '../calls/call.ts';
import { dispatcher } from '../calls/dispatcher.ts';
import type { Session } from '../calls/session.ts';
import { HarnessError, toErrorRecord } from '../common/errors.ts';
import { command } from '../common/panel.ts';
import type { Services } from '../common/services.ts';
import { controls } from '../consent/services.ts';
import { DEFAULT_TIMEOUT_SECONDS, exported, exportFormat, flowName } from './calls.ts';
import { library } from './library.ts';
import { missingFrom, type Values } from './parameters.ts';
import { recorder } from './recorder.ts';
import type { Trace } from './trace.ts';

/** The flow that the owner ran last. */
export interface FlowRun {
  id: string;
  phone: string;
  /** The index of the step that it is on, or stopped at. */
  step: number;
  state: 'running' | 'done' | 'stopped';
  /** Why it stopped. */
  problem: string | null;
}

export function flowsPanel(services: Services) {
  const flows = services.use(library);
  const tape = services.use(recorder);
  const latest = createStore<{ run: FlowRun | null }>(() => ({ run: null }));
  const none = z.object({});
  const flow = z.object({ id: z.string() });
  let session: Session | undefined;

  async function play(id: string, phone: string, trace: Trace, values: Values): Promise<void> {
    let run: FlowRun = { id, phone, step: 0, state: 'running', problem: null };
    const show = (change: Partial<FlowRun>) => {
      run = { ...run, ...change };
      latest.setState({ run });
    };
    // Not in the catalogue, since only the owner's runs may use stored values.
    const call = defineCall({
      name: 'replay',
      description: 'Plays a saved flow for the owner.',
      args: none,
      result: nothing,
      effect: 'act',
      async run(context) {
        const { replay } = await import('./replay.ts');
        const timeoutMs = DEFAULT_TIMEOUT_SECONDS * 1000;
        await replay(context, trace, { values, heal: true, timeoutMs, onStep: (step) => show({ step }) });
      },
    });
    const agent = {
      identity: `flow:${id}:${trace.recorded}`,
      name: 'Saved flow',
      via: 'flow' as const,
      task: '',
      step: '',
    };
    const own = services.use(dispatcher).session({ agent, selector: { id: phone } });
    session = own;
    own.claim({ task: trace.name });
    show({});
    services.use(controls).ownerLetGo(phone);
    const outcome = await own.call(call, {}).then(
      () => ({ state: 'done' as const }),
      (error) => ({ state: 'stopped' as const, problem: toErrorRecord(error).message }),
    );
    await own.close();
    session = undefined;
    show(outcome);
  }

  return {
    topics: {
      'flows.saved': flows.topic,
      'flows.recent': tape.recent,
      'flows.recording': tape.status,
      'flows.latest': latest,
    },
    commands: {
      'flows.record': command(z.object({ phone: z.string() }), ({ phone }) => tape.start(phone)),
      'flows.discard': command(none, () => tape.stop()),
      /** Ends and saves the owner's recording, or with `task` saves a recent task. Gives the flow's id. */
      'flows.save': command(
        z.object({ name: flowName, task: z.string().optional() }),
        async ({ name, task }, { signal }) => {
          const id = await flows.add(await (task ? tape.ofTask(task, name, signal) : tape.ofOwner(name, signal)));
          if (!task) tape.stop();
          return id;
        },
      ),
      /** Starts a flow, which `flows.latest` then follows. If any parameters are `missing`, it has not started. */
      'flows.run': command(
        flow.extend({ phone: z.string(), values: z.record(z.string(), z.string()).default({}) }),
        async ({ id, phone, values: given }) => {
          const trace = flows.read(id);
          const values = trace.parameters.length > 0 ? { ...(await flows.valuesOf(id)), ...given } : {};
          const missing = missingFrom(trace.parameters, values);
          if (session) throw new HarnessError('PhoneBusy', 'Another flow is running. Wait for it, or stop it.');
          if (missing.length === 0) void play(id, phone, trace, values);
          return { missing };
        },
      ),
      'flows.cancel': command(none, () => session?.close(new HarnessError('Cancelled', 'You stopped it.'))),
      'flows.delete': command(flow, ({ id }) => flows.delete(id)),
      'flows.export': command(flow.extend({ format: exportFormat }), ({ id, format }) =>
        exported(flows.read(id), format),
      ),
    },
  };
}
