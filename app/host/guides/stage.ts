import type { GuideAnswer, GuideStage, GuideStep } from '../../common/guide.ts';
import { abortable, childOf, sleep } from '../../common/time.ts';

const DETECT_EVERY_MS = 400;

/** Puts one guide's steps on the screen and hands it the person's answers. */
export class Stage implements GuideStage {
  readonly signal: AbortSignal;
  readonly resumeAt: string | undefined;
  readonly #draw: (step: GuideStep) => void;
  #waiting: { step: GuideStep; resolve(answer: GuideAnswer): void } | undefined;

  constructor(signal: AbortSignal, resumeAt: string | undefined, draw: (step: GuideStep) => void) {
    this.signal = signal;
    this.resumeAt = resumeAt;
    this.#draw = draw;
  }

  show(step: GuideStep): void {
    if (!this.signal.aborted) this.#draw(step);
  }

  ask(step: GuideStep): Promise<GuideAnswer> {
    this.show(step);
    const answered = new Promise<GuideAnswer>((resolve) => {
      this.#waiting = { step, resolve };
    });
    return abortable(answered, this.signal);
  }

  async watch<T>(step: GuideStep, detect: (signal: AbortSignal) => Promise<T | undefined | false>) {
    const watching = childOf(this.signal);
    const poll = async () => {
      for (;;) {
        const found = await detect(watching.signal);
        if (found !== undefined && found !== false) return { found };
        await sleep(DETECT_EVERY_MS, watching.signal);
      }
    };
    try {
      return await Promise.race([this.ask(step), poll()]);
    } finally {
      this.#waiting = undefined;
      watching.abort();
      watching.detach();
    }
  }

  /** A press on a step that has since moved on is dropped. */
  answer(stepId: string, answer: GuideAnswer): void {
    const waiting = this.#waiting;
    if (waiting?.step.id !== stepId) return;
    this.#waiting = undefined;
    waiting.resolve(answer);
  }
}
