import { closest, distance } from 'fastest-levenshtein';
import { camelCase } from '../calls/manifest.ts';
import { inertLine } from '../common/inert.ts';
import { failureReport } from '../wire/outcome.ts';
import type { ScriptOutcome } from '../wire/protocol.ts';

const MAX_FRAMES = 5;
/** The frame of the function that `compile` puts around each async one. */
const ASYNC_WRAPPER = /^ +at runAsync \(<harness>.*\n.*\n/gm;
const NOT_HERE = /^(require|process|fetch|Buffer|Deno|Bun|window|document|setInterval)$/;

const OTHER_HABITS = new Map([
  ['sleep', 'Use waitForText, or wait(seconds).'],
  ['phone', 'The helpers are plain functions, as in `await tap(x, y)`.'],
]);

function hintFor(missing: string, known: string[]): string {
  if (NOT_HERE.test(missing))
    return 'A script can use the phone helpers and plain JavaScript, and nothing of this computer.';
  const habit = OTHER_HABITS.get(missing);
  if (habit) return habit;
  const nearest = closest(camelCase(missing), known);
  const close = distance(nearest, camelCase(missing)) <= Math.ceil(missing.length / 3);
  return `${close ? `Did you mean ${nearest}? ` : ''}\`phone-harness skill\` lists the helpers.`;
}

/** QuickJS's own message, with the likely cause where that message does not give it. */
function withHint({ name, message }: { name: string; message: string }, line: string, known: string[]): string {
  const [, subject = '', state] = /^'?([\w$]+)'? is not (defined|initialized)/.exec(message) ?? [];
  if (name === 'ReferenceError' && state === 'defined') return `${subject} is not defined. ${hintFor(subject, known)}`;
  if (name === 'ReferenceError' && known.includes(subject))
    return `${message}. A variable hides the helper ${subject}; give it another name.`;
  const calls = name === 'TypeError' ? [...line.matchAll(/(?<!await |[.\w$])([\w$]+)\(/g)] : [];
  const helper = calls.map(([, called = '']) => called).find((called) => known.includes(called) && called !== 'print');
  return helper ? `${message}. ${helper}() gives a promise: write (await ${helper}(…)).` : message.slice(0, 10_000);
}

/** A script's error, pointing at its own lines and at none of ours. */
export function explain(
  error: { name: string; message: string; stack: string },
  sources: Map<string, string>,
  known: string[],
): ScriptOutcome {
  const frames = error.stack
    .replace(ASYNC_WRAPPER, '')
    .split('\n', 200)
    .flatMap((frame) => {
      for (const [file, source] of sources) {
        const at = frame.lastIndexOf(`${file}:`);
        const line =
          at >= 0 && /^[ (]$/.test(frame[at - 1] ?? ' ') && Number.parseInt(frame.slice(at + file.length + 1), 10);
        if (line) return [`  at ${file}:${line}: ${inertLine(source.split('\n')[line - 1] ?? '', 160)}\n`];
      }
      return [];
    });
  const message = withHint(error, frames[0] ?? '', known);
  return failureReport({ name: error.name, message }, [...new Set(frames)].slice(0, MAX_FRAMES).join(''));
}
