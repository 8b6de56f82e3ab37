import { join } from 'node:path';
import { z } from 'zod';
import { createStore } from 'zustand/vanilla';
import { HarnessError, messageOf, toErrorRecord } from '../../common/errors.ts';
import type { Guide, GuideAnswer, GuideStep } from '../../common/guide.ts';
import { registry } from '../../common/registry.ts';
import type { Services } from '../../common/services.ts';
import { type ChildController, childOf } from '../../common/time.ts';
import type { PhoneSelector } from '../../phones/phone.ts';
import { phones, platformSetting } from '../../phones/phones.ts';
import { JsonFile } from '../../store/json-file.ts';
import { settings } from '../../store/settings.ts';
import { rehearse } from './rehearsal.ts';
import { Stage } from './stage.ts';

export interface GuidesState {
  guides: Pick<Guide, 'id' | 'title' | 'summary'>[];
  /** `phone` is set on the last step, `done`. */
  current: { guide: string; step: GuideStep; phone?: string } | null;
  /** True until the person finishes a guide or chooses to look around first. */
  firstRun: boolean;
}

const schema = z.looseObject({
  welcomed: z.boolean().default(false),
  samplePlayed: z.boolean().default(false),
  resume: z.object({ guide: z.string(), step: z.string(), at: z.number() }).optional(),
});

/** A relaunch comes back within this; a guide left open yesterday does not start by itself. */
const RESUME_WITHIN_MS = 30 * 60_000;

export const onboarding = ({ paths }: Pick<Services, 'paths'>) =>
  new JsonFile(join(paths.state, 'onboarding.json'), { schema, whenDamaged: {} });

/** Runs one guided set-up at a time, in the host, so that it goes on when its window closes. */
class GuideRunner {
  readonly topic;
  readonly #services: Services;
  readonly #guides: Guide[];
  #running: { stage: Stage; life: ChildController } | undefined;

  constructor(services: Services) {
    this.#services = services;
    this.#guides = services.use(registry).features.flatMap(({ guide }) => (guide ? [services.use(guide)] : []));
    const { welcomed, resume } = services.use(onboarding).read();
    const guides = this.#guides.map(({ id, title, summary }) => ({ id, title, summary }));
    this.topic = createStore<GuidesState>(() => ({ guides, current: null, firstRun: !welcomed }));
    if (resume && Date.now() - resume.at < RESUME_WITHIN_MS && guides.some(({ id }) => id === resume.guide)) {
      queueMicrotask(() => this.start(resume.guide, resume.step));
    }
  }

  start(id: string, resumeAt?: string): void {
    const guide = this.#guides.find((candidate) => candidate.id === id);
    if (!guide) throw new HarnessError('BadArgument', `There is no guide ${JSON.stringify(id)}.`);
    this.#stop();
    const life = childOf(this.#services.closing);
    const stage = new Stage(life.signal, resumeAt, (step) => {
      if (step.id !== this.topic.getState().current?.step.id)
        this.#save({ resume: { guide: id, step: step.id, at: Date.now() } });
      this.topic.setState({ current: { guide: id, step } });
    });
    this.#running = { stage, life };
    this.#run(guide, stage).catch(() => {});
  }

  answer(step: string, answer: GuideAnswer): void {
    this.#running?.stage.answer(step, answer);
  }

  leave(): void {
    this.#stop();
    this.#save({ resume: undefined });
    this.topic.setState({ current: null });
  }

  welcome(): void {
    this.#save({ welcomed: true });
    this.topic.setState({ firstRun: false });
  }

  async #run(guide: Guide, stage: Stage): Promise<void> {
    try {
      const end = await guide.run(stage);
      stage.signal.throwIfAborted();
      if ('switchTo' in end) this.start(end.switchTo);
      else await this.#finish(guide, stage, end.phone);
    } catch (error) {
      stage.signal.throwIfAborted();
      await stage.ask({
        id: 'failed',
        title: 'That did not work',
        body: 'Nothing on your phone was changed.',
        problem: toErrorRecord(error).message,
        buttons: [{ id: 'retry', label: 'Start again', style: 'primary' }],
      });
      this.start(guide.id);
    }
  }

  async #finish(guide: Guide, stage: Stage, selector: PhoneSelector): Promise<void> {
    const all = this.#services.use(phones);
    const phone = await all.open(selector, stage.signal);
    // The phone that was just set up is the one that agents should get. A kind that claims selectors sees to that itself.
    const kind = all.kindOf(phone.info.id.split(':')[0] ?? '');
    if (!kind.claims) this.#services.use(settings).set(platformSetting.key, kind.platforms[0]);
    const outcome = await rehearse(this.#services, stage, phone);
    this.#save({ resume: undefined });
    this.welcome();
    const step: GuideStep = { id: 'done', title: `${phone.info.label} is ready`, body: outcome, illustration: 'done' };
    this.topic.setState({ current: { guide: guide.id, step, phone: phone.info.id } });
  }

  #stop(): void {
    this.#running?.life.abort();
    this.#running?.life.detach();
    this.#running = undefined;
  }

  /** Set-up goes on when its place cannot be saved. */
  #save(change: Partial<z.output<typeof schema>>): void {
    try {
      this.#services.use(onboarding).update((draft) => Object.assign(draft, change));
    } catch (error) {
      console.error(messageOf(error));
    }
  }
}

export const guideRunner = (services: Services) => new GuideRunner(services);
