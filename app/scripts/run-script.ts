import type { CallerIo, Session } from '../calls/session.ts';
import { HarnessError, toErrorRecord } from '../common/errors.ts';
import type { Services } from '../common/services.ts';
import { childOf } from '../common/time.ts';
import { abortAtTimeout, failureReport, withActions } from '../wire/outcome.ts';
import type { ScriptOutcome, ScriptRequest } from '../wire/protocol.ts';
import { claimOf } from './claim.ts';
import { MAX_PRINTED_CHARS, printedTooMuch } from './output-limit.ts';
import { sandboxes } from './sandboxes.ts';

/** Runs TypeScript in the sandbox. It ends, with every finger lifted, on a timeout, on Stop, or when the caller goes. */
export async function runScript(
  services: Services,
  session: Session,
  script: ScriptRequest,
  { signal, io }: { signal: AbortSignal; io: CallerIo },
): Promise<ScriptOutcome> {
  const life = childOf(signal, session.signal);
  const { timeoutSeconds } = script;
  const timer = abortAtTimeout(life, timeoutSeconds);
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
        if (printed > MAX_PRINTED_CHARS) life.abort(printedTooMuch());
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
