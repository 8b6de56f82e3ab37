import type { Services } from '../common/services.ts';
import { contains, labelOf } from '../screen/model.ts';
import { activity } from './activity.ts';
import { confirm, insist } from './confirm.ts';
import { controls } from './controls.ts';
import { denial, refusal } from './denial.ts';
import type { ActionRequest, Confirmation, Gate, Passed, Sitting } from './gate.ts';
import { prompts } from './prompts.ts';
import { jpegOf } from './thumbnails.ts';

export class Gatekeeper implements Gate {
  readonly #services: Services;

  constructor(services: Services) {
    this.#services = services;
  }

  get stopped(): AbortSignal {
    return this.#services.use(controls).stopped;
  }

  async admit(sitting: Sitting): Promise<void> {
    await this.#services.use(controls).admit(sitting);
  }

  async beforeScript(): Promise<void> {
    this.stopped.throwIfAborted();
  }

  async pass<T>(request: ActionRequest, perform: () => Promise<T>): Promise<Passed<T>> {
    const { action, agent, screen, signal } = request;
    const phone = request.phone.info;
    if (action.type !== 'wake' && (await request.phone.locked(signal))) throw refusal('act', 'The phone is locked.');
    const reading = action.type === 'tap' ? (request.reading ?? (await screen.read({ signal }))) : undefined;
    const hit =
      action.type === 'tap'
        ? reading?.elements.findLast((item) => labelOf(item) && contains(item.rect, action))
        : undefined;
    const summary = hit ? `tap "${labelOf(hit)}"` : action.type;
    const consented = hit !== undefined && /^(send|buy|delete|pay|place order)\b/i.test(labelOf(hit));
    if (consented) {
      if (request.neverAsk) throw denial('needs-consent', summary);
      const frame = await screen.capture(signal);
      const picture = { jpeg: await jpegOf(frame, 900), bounds: frame.bounds, ring: hit.rect };
      const question = { kind: 'send', sentence: summary, agent, phone, picture } as const;
      insist(await this.#services.use(prompts).ask(question, signal, request.notice), summary);
    }
    this.#services.use(activity).record({ verdict: consented ? 'ask' : 'allow', summary, agent, phone });
    return { result: await perform(), consented, reading, summary };
  }

  async confirm(question: Confirmation): Promise<void> {
    await confirm(this.#services, question);
  }

  redact<T>(value: T): T {
    return value;
  }
}
