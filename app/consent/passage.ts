import { pointsOf } from '../calls/aim.ts';
import { HarnessError, isError, messageOf } from '../common/errors.ts';
import { inert, inertLine } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { sleep } from '../common/time.ts';
import { presence } from '../host/presence.ts';
import { frameOf } from '../screen/create-screen.ts';
import { maskPrivate } from '../screen/masking.ts';
import type { Frame, Reading } from '../screen/model.ts';
import { unlessForbidden } from '../screen/pictured-tree.ts';
import { type ActivityEntry, activity, type NewEntry } from './activity.ts';
import { confirm, insist } from './confirm.ts';
import { controls } from './controls.ts';
import { denial, refusal } from './denial.ts';
import type { ActionRequest, Passed, Sitting } from './gate.ts';
import { grants } from './grants.ts';
import { handovers } from './handovers.ts';
import { judge } from './judge/judge.ts';
import type { Memory } from './judge/memory.ts';
import { Scene } from './judge/scene.ts';
import { policy } from './policy.ts';
import { policyFile } from './policy-file.ts';
import { INERT_MS, prompts } from './prompts.ts';
import { nameOfApp, type Reach, reachOf, whyBlocked } from './reach.ts';
import type { Stretch } from './runaways.ts';
import { jpegOf } from './thumbnails.ts';
import { readSinceTouch, type Timeline } from './timeline.ts';
import { type Ask, grantable, type Verdict } from './verdict.ts';
import { capitalised, deedIn, essenceOf, grantOffer, outcomeOf, sentenceOf } from './wording.ts';

/** Within this time, the same approved action again is flagged as a repeat. */
const REPEAT_MS = 5 * 60_000;
const SAME_PAGE_MS = 10_000;
const BLINK_STEP_MS = 200;

/** What the gate keeps about a phone, and about the agent at work on it. */
export interface Dossier {
  memory: Memory;
  stretch: Stretch;
  timeline: Timeline;
  /** When each recent approval was acted on, by its outcome. */
  approved: Map<string, number>;
}

interface Yes {
  prompted: boolean;
  /** Gives the standing grant that came with it. An approval that a changed screen voids leaves none. */
  grant?(): void;
}

const UNPROMPTED: Yes = { prompted: false };

interface Judged {
  verdict: Verdict;
  reading?: Reading;
  app?: string;
  appName?: string;
}

/** Throws while stopped, and waits while the person has the phone. True if it had to wait. */
export async function admit(services: Services, sitting: Sitting): Promise<boolean> {
  const handed = await services.use(handovers).admit(sitting);
  return (await services.use(controls).admit(sitting)) || handed;
}

/** One action on its way through the gate. */
export class Passage {
  readonly #services: Services;
  readonly #request: ActionRequest;
  readonly #dossier: Dossier;
  readonly #reach: Reach;

  constructor(services: Services, request: ActionRequest, dossier: Dossier) {
    this.#services = services;
    this.#request = request;
    this.#dossier = dossier;
    this.#reach = reachOf(request.action);
  }

  async run<T>(perform: () => Promise<T>): Promise<Passed<T>> {
    const { phone, signal } = this.#request;
    const waited = await admit(this.#services, this.#request);
    const judged = await this.#judge(waited ? undefined : this.#request.reading);
    const judgedAt = performance.now();
    const { verdict, reading } = judged;
    const what = deedIn(verdict, judged.appName);
    this.#dossier.timeline.settle();
    if (verdict.decision === 'refuse') {
      this.#record(what, { verdict: 'refuse', remark: verdict.because });
      throw refusal(what, verdict.because);
    }
    await this.#checkRunaway(judged);
    const entry = this.#record(
      what,
      verdict.decision === 'ask' ? { verdict: 'ask', kind: verdict.risk } : { verdict: 'allow' },
    );
    const { prompted, grant } = verdict.decision === 'ask' ? await this.#obtain(verdict, judged, entry) : UNPROMPTED;

    const act = async (held: boolean) => {
      // No question of any kind is answered sooner than this.
      if (held || performance.now() - judgedAt >= INERT_MS) await this.#lookAgain(judged, entry);
      grant?.();
      if (reading && !prompted && this.#services.use(presence).attached()) {
        this.#dossier.timeline.follow(entry, reading, this.#request.screen, () =>
          phone.capture(this.#services.closing),
        );
      }
      if (verdict.decision === 'ask') this.#dossier.approved.set(outcomeOf(verdict, judged.app), Date.now());
      const result = await perform();
      for (const effect of this.#reach.effects)
        if (effect) this.#dossier.memory.note(effect, this.#reach.effects.length === 1 ? verdict : {});
      return result;
    };
    try {
      // The person may have taken the phone while it was being read.
      const paused = await admit(this.#services, this.#request);
      const result = await (phone.focus
        ? this.#services.use(prompts).withoutPopup((queued) => act(paused || queued), signal)
        : act(paused));
      return { result, consented: verdict.decision === 'ask', reading, summary: maskPrivate(capitalised(what)) };
    } catch (error) {
      // A phone's own error may quote what was typed.
      const typed = this.#reach.effects.some((effect) => effect?.type === 'text' || effect?.type === 'setClipboard');
      const remark = isError(error) && typed && error.name !== 'ConsentDenied' ? error.name : messageOf(error);
      this.#services.use(activity).amend(entry, { failed: true, remark });
      throw error;
    }
  }

  #record(what: string, outcome: Omit<NewEntry, 'summary'>): ActivityEntry {
    const { agent, phone } = this.#request;
    return this.#services.use(activity).record({ summary: capitalised(what), agent, phone: phone.info, ...outcome });
  }

  async #judge(given: Reading | undefined): Promise<Judged> {
    const { action, phone, screen, signal } = this.#request;
    const barred = await this.#barred();
    let scene: Promise<Scene | undefined> | undefined;
    const verdict = await judge(action, {
      scene: () => {
        scene ??= barred ? Promise.resolve(undefined) : this.#look(given);
        return scene;
      },
      frameOf: async (reading) => frameOf(reading) ?? this.#capture(),
      bounds: async () => (given ?? screen.last)?.bounds ?? phone.bounds(signal),
      lastSeen: given ?? this.#samePage(),
    });
    if (action.type === 'launch')
      verdict.deed = `open ${inertLine((await nameOfApp(this.#request, action.app)) ?? '', 80)}`;
    if (barred) return { verdict: { decision: 'refuse', deed: verdict.deed, because: barred } };
    const seen = await scene;
    const app = seen?.app || undefined;
    const judged = { verdict, reading: seen?.reading ?? given, app, appName: await nameOfApp(this.#request, app) };
    const { blockedApps } = this.#services.use(policy).current;
    const because = await whyBlocked(blockedApps, this.#request, this.#reach, { ...judged, label: verdict.label });
    return because ? { ...judged, verdict: { decision: 'refuse', deed: verdict.deed, because } } : judged;
  }

  /** The last reading, unless the page may have been left since. */
  #samePage(): Reading | undefined {
    const { last } = this.#request.screen;
    const since = Math.max(this.#dossier.memory.navigatedAt, performance.now() - SAME_PAGE_MS);
    return last && last.at > since ? last : undefined;
  }

  async #look(given: Reading | undefined): Promise<Scene | undefined> {
    const { phone, screen, signal } = this.#request;
    try {
      const reading = given ?? (await screen.read({ signal }));
      if (reading.elements.length === 0) return undefined;
      const [first] = this.#reach.effects;
      const at = first && pointsOf(first)[0];
      return new Scene(reading, {
        memory: this.#dossier.memory,
        os: phone.info.os,
        likelyApp: phone.likelyApp?.(),
        at,
      });
    } catch (error) {
      if (isError(error, 'TreeUnavailable', 'PhoneError')) return undefined;
      throw error;
    }
  }

  /** Why nothing at all may be done just now. */
  async #barred(): Promise<string | undefined> {
    const { phone, signal } = this.#request;
    if (this.#reach.effects.length === 0) return undefined;
    const { mode, damage } = this.#services.use(policy).topic.getState();
    if (damage)
      return 'The owner’s policy cannot be read, so agents can only watch. Ask them to open Settings in Phone Harness.';
    if (mode === 'watch-only') return 'The owner lets agents watch only. Ask them to change the mode in Phone Harness.';
    const wakes = this.#reach.effects.every((effect) => effect?.type === 'wake' || effect?.type === 'resetInput');
    if (!wakes && (await phone.locked(signal)))
      return 'The phone is locked. Call ask_human(reason) to have the owner unlock it.';
    return undefined;
  }

  async #checkRunaway({ reading, app, appName }: Judged): Promise<void> {
    const { action, agent, phone, screen, signal, notice, neverAsk } = this.#request;
    const { stretch } = this.#dossier;
    const limits = this.#services.use(policy).current;

    const limit = stretch.take(action, reading ?? readSinceTouch(screen), limits);
    if (!limit) return;
    const [name, fact] =
      limit === 'loop'
        ? (['StateLoopDetectedError', `has done the same thing on the same screen ${limits.loopLimit} times`] as const)
        : (['StepBudgetExceededError', `has taken ${limits.stepBudget} steps without a rest`] as const);
    const stop = (reason: unknown) =>
      new HarnessError(name, `This agent ${fact}, and the owner has not let it go on. Stop and tell them.`, { reason });
    const unattended = await this.#services.use(policyFile).allows(phone.info.id, [limit], [app, appName], signal);
    if (!unattended) {
      if (neverAsk) throw stop('needs-consent');
      const sentence = `The agent ${fact}. Let it go on?`;
      await confirm(this.#services, { kind: limit, sentence, agent, phone: phone.info, signal, notice }).catch(
        (error) => {
          throw isError(error, 'ConsentDenied') && !signal.aborted ? stop(error.data.reason) : error;
        },
      );
    }
    stretch.extend(limit);
  }

  /** Gets a yes or throws. */
  async #obtain(ask: Ask, judged: Judged, entry: ActivityEntry): Promise<Yes> {
    const { agent, phone, signal, notice, neverAsk } = this.#request;
    const { app, appName } = judged;
    const what = deedIn(ask, appName);
    const answered = (answer: ActivityEntry['answer'], remark?: string) =>
      this.#services.use(activity).amend(entry, { answer, remark });
    if (neverAsk) {
      answered('needs-consent');
      throw denial('needs-consent', what);
    }
    const scope = app && grantable(ask.risk) && !ask.also?.length ? [phone.info.id, app, ask.risk] : undefined;
    const offer = scope && appName && grantOffer(ask, appName);
    try {
      const standing = scope && this.#services.use(grants).use(agent, scope);
      const kinds = [ask.risk, ...(ask.also ?? [])];
      if (standing || (await this.#services.use(policyFile).allows(phone.info.id, kinds, [app, appName], signal))) {
        answered(standing ? 'standing-grant' : 'policy-file');
        return UNPROMPTED;
      }
      const frame = await this.#picture(judged, entry);
      const answer = await this.#services.use(prompts).ask(
        {
          kind: ask.risk,
          sentence: sentenceOf(ask, appName),
          agent,
          phone: { id: phone.info.id, label: phone.info.label },
          picture: frame && { jpeg: await jpegOf(frame, 900), bounds: frame.bounds, ring: ask.target },
          draft: ask.draft && inert(ask.draft),
          price: ask.price,
          detail: ask.detail && inert(ask.detail),
          repeat: this.#repeats(outcomeOf(ask, app)),
          grant: offer && `Allow ${offer} for now`,
        },
        signal,
        notice,
      );
      answered(answer.choice, answer.note);
      if (insist(answer, what) !== 'grant' || !scope) return { prompted: true };
      const name = capitalised(`${offer} on ${phone.info.label}`);
      return { prompted: true, grant: () => this.#services.use(grants).give(agent, scope, name) };
    } catch (error) {
      if (!entry.answer) answered('withdrawn');
      throw error;
    }
  }

  /** Undefined where an app forbids screenshots. */
  async #capture(): Promise<Frame | undefined> {
    const { phone, signal } = this.#request;
    try {
      const frame = await phone.capture(signal);
      await frame.rgba();
      return frame;
    } catch (error) {
      return unlessForbidden(error);
    }
  }

  /** With no picture, the prompt's sentence stands alone. */
  async #picture({ reading }: Judged, entry: ActivityEntry): Promise<Frame | undefined> {
    const frame = this.#services.use(presence).attached() ? await this.#capture() : undefined;
    if (frame && reading) this.#dossier.timeline.keep(entry, reading, frame);
    return frame;
  }

  #repeats(outcome: string): boolean {
    const { approved } = this.#dossier;
    for (const [key, at] of approved) if (Date.now() - at > REPEAT_MS) approved.delete(key);
    return approved.has(outcome);
  }

  async #lookAgain(before: Judged, entry: ActivityEntry): Promise<void> {
    const what = deedIn(before.verdict, before.appName);
    // A blinking caret changes what OCR reads, so pixels get a look at each phase of the blink.
    const looks = before.reading?.elements.some(({ source }) => source === 'pixels') ? 5 : 1;
    for (let look = 0; look < looks; look++) {
      if (look > 0) await sleep(BLINK_STEP_MS, this.#request.signal);
      const now = await this.#judge(undefined);
      if (now.verdict.decision === 'refuse') throw refusal(what, now.verdict.because);
      if (essenceOf(now.verdict, now.app) === essenceOf(before.verdict, before.app)) return;
    }
    if (entry.answer) this.#services.use(activity).amend(entry, { answer: 'screen-changed' });
    throw denial('screen-changed', what);
  }
}
