import { clampTo } from '../calls/aim.ts';
import type { CallContext, PhoneHandle } from '../calls/call.ts';
import { dispatcher } from '../calls/dispatcher.ts';
import { HarnessError, isError } from '../common/errors.ts';
import { askHuman } from '../consent/ask-human.ts';
import { widthOf } from '../screen/geometry.ts';
import type { Reading } from '../screen/model.ts';
import { claimOfStep, keepingClaim } from './claims.ts';
import { contentOf, focusedField, pointAt } from './controls.ts';
import { locate } from './locate.ts';
import { filledIn, type Values } from './parameters.ts';
import { type Found, Seeker, unsure } from './seeker.ts';
import { nameOf, type Step, sentenceOf, type Trace } from './trace.ts';

/** The longest single scroll, as a share of the screen. */
const MAX_SCROLL = 0.6;
const SETTLE_MS = 3000;
const ON_ANY_PAGE = new Set<Step['do']>([
  'home',
  'app_switcher',
  'open_app',
  'open_url',
  'open_settings',
  'set_clipboard',
  'shell',
  'rotate',
  'ask_human',
]);

export interface ReplayOptions {
  values: Values;
  heal: boolean;
  /** For each page and each target. */
  timeoutMs: number;
  onStep?(index: number): void;
}

export interface Replayed {
  name: string;
  steps: number;
  healed: string[];
}

class Player {
  readonly #context: CallContext;
  readonly #phone: PhoneHandle;
  readonly #seeker: Seeker;

  constructor(context: CallContext, phone: PhoneHandle, seeker: Seeker) {
    this.#context = context;
    this.#phone = phone;
    this.#seeker = seeker;
  }

  /** `reading` shows the step's page. */
  async play(step: Step, reading: Reading): Promise<unknown> {
    const { bounds } = reading;
    const phone = this.#phone;
    switch (step.do) {
      case 'tap':
      case 'double_tap':
      case 'long_press':
        return this.#touch(step, await this.#seeker.find(step.target, step.page));
      case 'drag': {
        const row = step.target && (await this.#seeker.find(step.target, step.page));
        const from = { ...pointAt(bounds, step.from), ...(row && { y: row.point.y }) };
        const to = clampTo(bounds, { x: from.x + step.by.x * bounds.w, y: from.y + step.by.y * bounds.h });
        return phone.act({ type: 'drag', from, to, durationMs: step.ms, steps: 10 });
      }
      case 'scroll': {
        const strokes = Math.ceil(Math.max(Math.abs(step.by.x), Math.abs(step.by.y)) / MAX_SCROLL);
        const [dx, dy] = [(step.by.x * bounds.w) / strokes, (step.by.y * bounds.h) / strokes];
        for (let stroke = 0; stroke < strokes; stroke++)
          await phone.act({
            type: 'scroll',
            ...pointAt(bounds, step.at),
            dx: Math.round(dx),
            dy: Math.round(dy),
            steps: 10,
          });
        return undefined;
      }
      case 'pinch':
        return this.#helper('pinch', { scale: step.scale, at: pointAt(bounds, step.at) });
      case 'type':
        await this.#focus(step, reading);
        return this.#helper('type_text', { text: step.text });
      case 'clear':
        await this.#focus(step, reading);
        return phone.act({ type: 'clear' });
      case 'press':
        await this.#focus(step, reading);
        return this.#helper('press', { combo: step.key });
      default:
        return this.command(step);
    }
  }

  /** A step that needs no look at the screen. It passes the checks of the helper of its name. */
  async command(step: Step): Promise<unknown> {
    const { do: name, page: _, ...args } = step;
    if (step.do === 'open_app') return this.#helper('open_app', { name: step.app, fresh: step.fresh });
    if (step.do === 'shell') return this.#helper('shell', { cmd: step.command });
    if (step.do !== 'ask_human') return this.#helper(name, args);
    for (let done = false; !done; ) ({ done } = await this.#context.call(askHuman, { reason: step.reason }));
    return undefined;
  }

  async #touch(step: Extract<Step, { do: 'tap' | 'double_tap' | 'long_press' }>, { reading, point, control }: Found) {
    if (step.do === 'long_press')
      return this.#phone.act({ type: 'longPress', ...point, durationMs: step.ms }, { reading });
    const { checked } = step.target;
    const alreadySet = checked !== undefined && control?.checked === !checked;
    if (alreadySet) return undefined;
    const track = control?.placed.shown;
    const x = track && step.along !== undefined ? track.left + step.along * (widthOf(track) - 1) : point.x;
    return this.#phone.act({ type: step.do === 'tap' ? 'tap' : 'doubleTap', x, y: point.y }, { reading });
  }

  /** Gives the recorded field the caret, if something has taken it away. */
  async #focus(step: Extract<Step, { do: 'type' | 'clear' | 'press' }>, reading: Reading): Promise<void> {
    const { target, page } = step;
    if (!target || !reading.hasTree) return;
    let field = focusedField(reading);
    // Some fields drop their hint once they have the caret or some text.
    const isIt =
      field && (locate(target, reading).includes(field) || (target.id && !target.sharedId && field.id === target.id));
    if (!isIt) {
      const found = await this.#seeker.find(target, page);
      field = found.control;
      if (!field?.placed.element.focused)
        await this.#phone.act({ type: 'tap', ...found.point }, { reading: found.reading });
    }
    if (step.do === 'type' && step.empty && field && contentOf(field) !== '')
      throw unsure(`${nameOf(target)} already holds text, which would be mixed with the flow's; clear it`, reading);
  }

  #helper(name: string, args: Record<string, unknown>): Promise<unknown> {
    return this.#context.call(this.#context.services.use(dispatcher).find(name), args);
  }
}

/** Every action passes the gate like any agent's. No step is ever tried twice. */
export function replay(context: CallContext, trace: Trace, options: ReplayOptions): Promise<Replayed> {
  return keepingClaim(context, () => playAll(context, trace, options));
}

async function playAll(context: CallContext, trace: Trace, options: ReplayOptions): Promise<Replayed> {
  const { signal } = context;
  const { heal, timeoutMs } = options;
  const phone = await context.phone();
  const steps = trace.steps.map((step) => filledIn(step, options.values));
  const healed: string[] = [];
  let number = 0;
  const seeker = new Seeker(phone, {
    heal,
    timeoutMs,
    signal,
    healed: (line) => healed.push(`Step ${number}: ${line}`),
  });
  const player = new Player(context, phone, seeker);
  /** The last step that was played. */
  let previous: Step | undefined;

  for (const [index, step] of steps.entries()) {
    number = index + 1;
    const sentence = sentenceOf(trace.steps[index] ?? step);
    context.claim({ step: claimOfStep(trace.steps[index] ?? step) });
    context.caller.notice(`${number}/${steps.length} ${sentence}`);
    options.onStep?.(index);
    try {
      if (index === 0) await seeker.begin(step);
      if (!ON_ANY_PAGE.has(step.do)) {
        const reading = await seeker.reach(step, previous, steps[index + 1]);
        if (!reading) {
          healed.push(`Step ${number}: left out, since the phone was already past it`);
          continue;
        }
        await player.play(step, reading);
      } else await player.command(step);
      previous = step;
    } catch (error) {
      if (!isError(error) || signal.aborted) throw error;
      const advice = heal
        ? 'Record the flow again if the app has changed.'
        : 'Try --self-heal, or record the flow again.';
      const where = `Stopped at step ${number} of ${steps.length} (${sentence})`;
      const message = `${where}: ${error.message}${error.name === 'ReplayError' ? ` ${advice}` : ''}`;
      const done = trace.steps.slice(0, index).map(sentenceOf);
      throw new HarnessError(error.name, message, { ...error.data, step: number, done, healed });
    }
  }
  await phone.screen.settle({ signal, timeoutMs: SETTLE_MS });
  return { name: trace.name, steps: steps.length, healed };
}
