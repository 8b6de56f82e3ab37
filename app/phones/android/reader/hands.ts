import { HarnessError } from '../../../common/errors.ts';
import { inertLine } from '../../../common/inert.ts';
import type { Action, Hands } from '../../actions.ts';
import type { Phone } from '../../phone.ts';
import { lockedError } from '../eyes.ts';
import { injectionDenied, scrollEnds } from '../input.ts';
import { KEY_CODES, keyCodeOf } from '../keys.ts';
import { outcomeUnknown } from './connection.ts';
import type { InputRequest, Reply, State, Stroke } from './protocol.ts';
import * as strokes from './strokes.ts';
import type { Supervisor } from './supervisor.ts';
import { boundsOf } from './trees.ts';

/** Time allowed for each character, should the field take keys only. */
const KEY_MS = 100;
const KEY_OF: Record<string, number> = { '\n': KEY_CODES.enter, '\b': KEY_CODES.backspace, '\t': KEY_CODES.tab };
const USES_AUTOMATION = /\buiautomator\b|\b(am|activity)\s+instrument\b/;

/** Input through the reader. An action goes to stock commands only when it is certain that none of it was sent. */
export function readerHands(stock: Hands, supervisor: Supervisor, thoughtUnlocked: () => boolean): Hands {
  /** Undefined when there is no reader to take the request. */
  async function send(make: (state: State) => InputRequest, signal: AbortSignal): Promise<Reply | undefined> {
    const reader = await supervisor.start(signal);
    if (!reader) return undefined;
    const request = make(reader.lastState);
    const { locked, awake } = reader.lastState;
    const unlocked = thoughtUnlocked() || (awake && !locked);
    const reply = await reader.ask({ ...request, unlocked }, signal, lengthMs(request));
    if (!reply) {
      const ending = await reader.ended;
      if (ending.kind === 'idle') return send(make, signal);
      throw outcomeUnknown(ending);
    }
    if (reply.error === 'locked') throw lockedError();
    if (reply.error === 'denied') throw injectionDenied();
    if (reply.error === 'rejected' || reply.error === 'cancelled') {
      const cause = inertLine(reply.message ?? reply.error);
      throw new HarnessError(
        'PhoneError',
        `The input was cut short (${cause}). Look at the screen before trying again.`,
      );
    }
    return reply;
  }

  function either<T extends keyof Hands>(type: T, make: (action: Action<T>, state: State) => InputRequest) {
    return async (action: Action<T>, signal: AbortSignal): Promise<void> => {
      if (!(await send((state) => make(action, state), signal))) await stock[type]?.(action, signal);
    };
  }

  const touch = (...all: Stroke[]): InputRequest => ({ op: 'touch', strokes: all });
  const key = (code: number): InputRequest => ({ op: 'key', code });

  return {
    ...stock,
    tap: either('tap', (point) => touch(strokes.press(point))),
    doubleTap: either('doubleTap', (point) => touch(...strokes.doubleTap(point))),
    longPress: either('longPress', (press) => touch(strokes.press(press, press.durationMs))),
    drag: either('drag', (drag) => touch(strokes.drag(drag))),
    scroll: either('scroll', (scroll, state) => {
      const { from, to } = scrollEnds(boundsOf(state, ''), scroll);
      return touch(strokes.scroll(from, to));
    }),
    key: either('key', ({ combo }) => key(keyCodeOf(combo))),
    home: either('home', () => key(KEY_CODES.home)),
    back: either('back', () => key(KEY_CODES.back)),
    recents: either('recents', () => key(KEY_CODES.recents)),

    async pinch(pinch, signal) {
      if (await send((state) => touch(strokes.pinch(pinch, state)), signal)) return;
      throw cannotPinch(supervisor);
    },

    async text(action, signal) {
      const pieces = piecesOf(action.text);
      for (const [index, piece] of pieces.entries()) {
        const reply = await send(() => piece, signal);
        if (!reply && index === 0) return stock.text?.(action, signal);
        if (reply && reply.error !== 'untypeable') {
          requireMatch(reply);
          continue;
        }
        const typed = index === 0 ? 'Nothing was typed' : 'Only the start of the text was typed';
        const next = 'Tap a plain text field, or put the text on the clipboard and paste it.';
        throw reply
          ? new HarnessError('Unsupported', `${typed}: only plain ASCII can be, since ${reply.message}. ${next}`)
          : new HarnessError('PhoneError', `${typed}: the reader stopped. Look at the field before trying again.`);
      }
    },

    async clear(action, signal) {
      const reply = await send(() => ({ op: 'clear' }), signal);
      if (reply && reply.error !== 'unavailable') return requireMatch(reply);
      await supervisor.without(signal, async () => stock.clear?.(action, signal));
    },

    ...(stock.shell && { shell: stepAside(stock.shell, supervisor) }),
  };
}

/** Refuses, before the owner is asked or a field is cleared, what `readerHands` would refuse. */
export function readerVet(stock: Phone, supervisor: Supervisor): NonNullable<Phone['vet']> {
  return async (action, signal) => {
    if (action.type === 'text' && (await supervisor.start(signal))) return void piecesOf(action.text);
    if (action.type === 'pinch' && !(await supervisor.start(signal))) throw cannotPinch(supervisor);
    await stock.vet?.(action, signal);
  };
}

function cannotPinch({ whyNot }: Supervisor): HarnessError {
  const message = `android cannot pinch without the on-phone reader, which is off: ${whyNot}. Try a double tap.`;
  return new HarnessError('Unsupported', message);
}

function stepAside(shell: NonNullable<Hands['shell']>, supervisor: Supervisor): NonNullable<Hands['shell']> {
  return (action, signal) =>
    USES_AUTOMATION.test(action.command)
      ? supervisor.without(signal, () => shell(action, signal))
      : shell(action, signal);
}

function lengthMs(request: InputRequest): number {
  if (request.op === 'touch') return strokes.lengthMs(request.strokes);
  return request.op === 'text' ? request.text.length * KEY_MS : 0;
}

function piecesOf(text: string): InputRequest[] {
  const plain = text.replaceAll('\r\n', '\n');
  const at = plain.search(/\p{Cs}|[^\P{Cc}\n\b\t]/u);
  if (at >= 0) {
    const problem = `character ${at + 1} is a control character or half of an emoji`;
    throw new HarnessError('BadArgument', `Nothing was typed: ${problem}. Remove it.`);
  }
  return (plain.match(/[\n\b\t]|[^\n\b\t]+/g) ?? []).map((piece) => {
    const code = Object.hasOwn(KEY_OF, piece) ? KEY_OF[piece] : undefined;
    return code ? { op: 'key', code } : { op: 'text', text: piece };
  });
}

/** A field for a phone or card number spaces the digits in its own way, which is no mismatch. */
function requireMatch({ expected, actual }: Reply): void {
  if (expected === undefined || actual === undefined) return;
  const digits = (text: string) => text.replace(/[\s()/-]/g, '');
  if (/^\+?\d+$/.test(digits(expected)) && digits(expected) === digits(actual)) return;
  const end = (text: string) => inertLine(text.length > 120 ? `…${text.slice(-120)}` : text);
  throw new HarnessError(
    'PhoneError',
    `The field holds "${end(actual)}" and not "${end(expected)}": the app changed or limited the text. ` +
      'It was not sent again; correct it if that matters.',
  );
}
