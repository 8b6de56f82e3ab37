import { HarnessError } from '../../common/errors.ts';
import type { Guide, GuideStage } from '../../common/guide.ts';
import { inertLine } from '../../common/inert.ts';
import type { Services } from '../../common/services.ts';
import { settings } from '../../store/settings.ts';
import { getAdb } from '../android/guide/get-adb.ts';
import { problemOf } from '../android/guide/walk.ts';
import { isBilled, parseDuration } from './catalogue.ts';
import { refusedWith } from './refusals.ts';
import { dashboardSetting, maxMinutesSetting, minutesSetting } from './settings.ts';
import type { Account, Entry } from './shapes.ts';
import { approvedAddress, signIn } from './sign-in.ts';
import { startPhone } from './start.ts';
import { credit, money, nameOf } from './words.ts';

export const CLOUD_GUIDE = 'cloud';

const illustration = 'cloud';

async function openDashboard(services: Services, { signal }: GuideStage): Promise<void> {
  await services.shell.openExternal(await approvedAddress(services, dashboardSetting, signal));
}

async function signInThroughBrowser(services: Services, stage: GuideStage): Promise<void> {
  await services.use(signIn).withBrowser(async ({ page, code, link }) => {
    stage.show({
      id: 'browser',
      title: `Your code is ${inertLine(code, 40)}`,
      body: `Enter it at ${inertLine(page)}, which is opening in your browser.`,
      illustration,
      waitingFor: 'Waiting for you to approve it',
    });
    await services.shell.openExternal(link).catch(() => {});
  }, stage.signal);
}

async function askToSignIn(services: Services, stage: GuideStage): Promise<void> {
  const account = services.use(signIn);
  for (let problem: string | undefined; ; ) {
    const { button, fields } = await stage.ask({
      id: 'sign-in',
      title: 'Sign in to Phone Harness Cloud',
      body: 'A cloud phone is rented from phone-harness.com, a separate service with its own account. Your key is saved on this computer and is not shown to agents.',
      illustration,
      instructions: ['Open the dashboard and sign in.', 'Make an API key there, and paste it below.'],
      problem,
      fields: [{ id: 'key', label: 'API key', placeholder: 'pck_…', kind: 'secret' }],
      buttons: [
        { id: 'key', label: 'Sign in', style: 'primary' },
        { id: 'dashboard', label: 'Open the dashboard', style: 'link' },
        ...(account.canUseBrowser
          ? [{ id: 'browser', label: 'Sign in with the browser', style: 'link' as const }]
          : []),
      ],
    });
    try {
      problem = undefined;
      if (button === 'dashboard') await openDashboard(services, stage);
      else if (button === 'browser') return await signInThroughBrowser(services, stage);
      else return void (await account.withKey(fields.key ?? '', stage.signal));
    } catch (error) {
      problem = refusedWith(error, 401)
        ? 'The service did not accept that. Copy the whole key again.'
        : problemOf(error, { stage });
    }
  }
}

function priceOf(entry: Entry, account: Account): string {
  const price = account.price_cents_per_minute;
  if (!isBilled(entry, account)) return 'No charge by the minute';
  return price === undefined ? 'Billed by the minute' : `${money(price)} a minute`;
}

function pickStep(account: Account, minutes: string, problem: string | undefined) {
  const choices = account.available.map((entry, index) => ({
    id: String(index),
    label: inertLine(entry.label ?? 'Phone', 60),
    detail: [
      entry.platform === 'ios' ? 'iPhone' : 'Android',
      entry.temporary ? 'Erased when it stops' : 'Keeps its apps and logins',
      priceOf(entry, account),
    ].join(' · '),
    style: 'choice' as const,
  }));
  return {
    id: 'pick',
    title: 'Pick a phone to start',
    body: `Signed in as ${nameOf(account)}, with ${credit(account)} of credit.`,
    problem: problem ?? (choices.length === 0 ? 'This account has no phones yet. See the dashboard.' : undefined),
    fields: [{ id: 'minutes', label: 'Minutes', value: minutes }],
    buttons: [
      ...choices,
      { id: 'dashboard', label: 'Open the dashboard', style: 'link' as const },
      { id: 'account', label: 'Use another account', style: 'link' as const },
    ],
  };
}

/** Gives the session, or undefined if the person turns back at the price. */
async function start(services: Services, stage: GuideStage, account: Account, entry: Entry, minutes: string) {
  const { signal } = stage;
  if (entry.kind !== 'device') await getAdb({ services, stage });
  const declined = new HarnessError('Cancelled', 'The phone was not started.');
  const title = 'Starting your phone';
  const { session } = await startPhone(services, {
    api: await services.use(signIn).api(signal),
    account,
    entry,
    seconds: parseDuration(minutes, services.use(settings).get(maxMinutesSetting)),
    signal,
    tell: (line) =>
      stage.show({
        id: 'starting',
        title,
        body: 'This can take a few minutes.',
        illustration,
        waitingFor: line.replace(/^… |…$/, ''),
      }),
    async approve({ sentence }) {
      const { button } = await stage.ask({
        id: 'price',
        title: 'This phone is billed',
        body: `${sentence} You can stop it sooner, and pay only for the minutes used.`,
        illustration,
        buttons: [
          { id: 'start', label: 'Start and pay', style: 'primary' },
          { id: 'back', label: 'Not now', style: 'link' },
        ],
      });
      if (button !== 'start') throw declined;
    },
  }).catch((error) => {
    if (error !== declined) throw error;
    return { session: undefined };
  });
  return session;
}

export function cloudGuide(services: Services): Guide {
  return {
    id: CLOUD_GUIDE,
    title: 'Cloud phone',
    summary: 'Rent an Android or an iPhone. Needs an account, and no phone of your own.',
    async run(stage) {
      let minutes = String(services.use(settings).get(minutesSetting));
      for (let problem: string | undefined; ; ) {
        const api = await services.use(signIn).api(stage.signal);
        const account = await api.me(stage.signal).catch((error) => {
          if (!refusedWith(error, 401) || services.use(signIn).variableKey(api.address)) throw error;
        });
        const answer = account && (await stage.ask(pickStep(account, minutes, problem)));
        problem = undefined;
        minutes = answer?.fields.minutes ?? minutes;
        const entry = account?.available[Number(answer?.button)];
        try {
          if (answer?.button === 'dashboard') await openDashboard(services, stage);
          else if (!account || !entry) await askToSignIn(services, stage);
          else {
            const session = await start(services, stage, account, entry, minutes);
            if (session) return { phone: { session: session.id } };
          }
        } catch (error) {
          problem = problemOf(error, { stage });
        }
      }
    },
  };
}
