import type { CallerIo, Session } from '../calls/session.ts';
import { HarnessError, toErrorRecord } from '../common/errors.ts';
import type { Services } from '../common/services.ts';
import { childOf } from '../common/time.ts';
import { gate } from '../consent/services.ts';
import { failureReport, timedOut, withActions } from '../wire/outcome.ts';
import type { ScriptOutcome, ScriptRequest } from '../wire/protocol.ts';
import { claimOf } from './claim.ts';
import { sandboxes } from './sandboxes.ts';

const MAX_OUTPUT_CHARS = 16 * 1024 * 1024;

/** Runs TypeScript in the sandbox. It ends, with every finger lifted, on a timeout, on Stop, or when the caller goes. */
export async function runScript(
  services: Services,
  session: Session,
  script: ScriptRequest,
  { signal, io }: { signal: AbortSignal; io: CallerIo },
): Promise<ScriptOutcome> {
  const { stopped } = services.use(gate);
  // A script begun while stopped may still print; its first call on a phone says why it cannot go on.
  const life = childOf(signal, session.signal, stopped.aborted ? undefined : stopped);
  const { timeoutSeconds } = script;
  const timer =
    timeoutSeconds &&
    setTimeout(() => life.abort(timedOut(timeoutSeconds)), Math.min(timeoutSeconds * 1000, 2 ** 31 - 1));
  let printed = 0;
  let end: (() => void) | undefined;
  let outcome: ScriptOutcome;
  try {
    session.claim(claimOf(script.source));
    end = await session.beginScript(script.source, life.signal, io.notice);
    outcome = await services.use(sandboxes).run(script, life.signal, {
      call: ({ name, args, selector }) => session.call(name, args, { signal: life.signal, selector, io }),
      write(stream, text) {
        printed += text.length;
        if (printed > MAX_OUTPUT_CHARS)
          life.abort(new HarnessError('LimitExceeded', 'The script printed more than 16 MB. Print less.'));
        else if (stream === 'stdout') io.print(text);
        else io.notice(text);
      },
    });
  } catch (error) {
    outcome = failureReport(toErrorRecord(error));
  } finally {
    clearTimeout(timer);
    life.abort(new HarnessError('Cancelled', 'The script has ended.'));
    life.detach();
    await session.idle();
    end?.();
  }
  return withActions(outcome, session.done);
}
