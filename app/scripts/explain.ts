import { closest, distance } from 'fastest-levenshtein';
import { camelCase } from '../calls/manifest.ts';
import { inertLine } from '../common/inert.ts';
import { failureReport } from '../wire/outcome.ts';
import type { ScriptOutcome } from '../wire/protocol.ts';

const MAX_FRAMES = 5;
const NOT_HERE = /^(require|process|fetch|Buffer|Deno|Bun|window|document|setInterval)$/;

function hintFor(missing: string, known: string[]): string {
  if (NOT_HERE.test(missing))
    return 'A script can use the phone helpers and plain JavaScript, and nothing of this computer.';
  const nearest = closest(camelCase(missing), known);
  const close = distance(nearest, camelCase(missing)) <= Math.ceil(missing.length / 3);
  return `${close ? `Did you mean ${nearest}? ` : ''}\`phone-harness skill\` lists the helpers.`;
}

/** A script's error, pointing at its own lines and at none of ours. */
export function explain(
  error: { name: string; message: string; stack: string },
  sources: Map<string, string>,
  known: string[],
): ScriptOutcome {
  const frames = error.stack.split('\n', 200).flatMap((frame) => {
    for (const [file, source] of sources) {
      const at = frame.lastIndexOf(`${file}:`);
      const line =
        at >= 0 && /^[ (]$/.test(frame[at - 1] ?? ' ') && Number.parseInt(frame.slice(at + file.length + 1), 10);
      if (line) return [`  at ${file}:${line}: ${inertLine(source.split('\n')[line - 1] ?? '', 160)}\n`];
    }
    return [];
  });
  const missing = error.name === 'ReferenceError' && /^'?([\w$]+)'? is not defined/.exec(error.message)?.[1];
  const message = missing ? `${missing} is not defined. ${hintFor(missing, known)}` : error.message.slice(0, 10_000);
  return failureReport({ name: error.name, message }, [...new Set(frames)].slice(0, MAX_FRAMES).join(''));
}
