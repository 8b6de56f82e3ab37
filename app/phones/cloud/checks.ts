import { isError } from '../../common/errors.ts';
import type { Check } from '../../common/feature.ts';
import type { Services } from '../../common/services.ts';
import { CLOUD_GUIDE } from './guide.ts';
import { endedError, endingOf, ledger } from './ledger.ts';
import { SIGN_IN } from './refusals.ts';
import { signIn } from './sign-in.ts';
import { credit, left, nameOf } from './words.ts';

const fix = { label: 'Sign in', guide: CLOUD_GUIDE };

/** Someone who has never signed in sees nothing here, and the service hears nothing from them. */
export async function cloudChecks(services: Services, signal: AbortSignal, named: boolean): Promise<Check[]> {
  const name = 'Cloud account';
  const checks = sessionChecks(services);
  if (!(await services.use(signIn).isSetUp())) {
    return named ? [{ name, status: 'fail', detail: 'Not signed in.', hint: SIGN_IN, fix }, ...checks] : checks;
  }
  try {
    const account = await (await services.use(signIn).api(signal)).me(signal);
    return [{ name, status: 'pass', detail: `${nameOf(account)}, with ${credit(account)} of credit.` }, ...checks];
  } catch (error) {
    if (!isError(error)) throw error;
    return [{ name, status: named ? 'fail' : 'warn', detail: error.message, fix }, ...checks];
  }
}

function sessionChecks(services: Services): Check[] {
  const name = 'Cloud phone';
  const { all, running, attached } = services.use(ledger);
  const ended = all.filter((one) => one.sid === attached && endingOf(one));
  return [
    ...running.map(({ label, sid, endsAt }): Check => {
      return { name, status: 'pass', detail: `${label} (${sid}) has ${left(endsAt && endsAt / 1000)} left.` };
    }),
    ...ended.map((one): Check => {
      return {
        name,
        status: 'warn',
        detail: endedError(one).message,
        fix: { label: 'Use my own phone', command: 'cloud.detach' },
      };
    }),
  ];
}
