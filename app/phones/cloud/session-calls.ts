import { z } from 'zod';
import { type CallContext, defineCall } from '../../calls/call.ts';
import { HarnessError, isError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import { sleep } from '../../common/time.ts';
import { confirm } from '../../consent/confirm.ts';
import { holdOn, inOwnersHands, logged, managed } from '../../consent/managing.ts';
import { approvals, approvedSetting } from '../../consent/services.ts';
import { presence } from '../../host/presence.ts';
import { settings } from '../../store/settings.ts';
import type { Api } from './api.ts';
import { describeCatalogue, entriesNamed, parseDuration, rowShape, rowsOf } from './catalogue.ts';
import { askOwner, COMMAND, lines } from './commands.ts';
import { insistOnPrinting, watchLink } from './credentials.ts';
import { withoutSecrets } from './http.ts';
import { cloudPhones, infoOf } from './kind.ts';
import { endingOf, ledger, theOne } from './ledger.ts';
import { unlessGone } from './refusals.ts';
import { rentals } from './rentals.ts';
import { dashboardSetting, maxMinutesSetting, minutesSetting, pace, phoneSetting, watchSetting } from './settings.ts';
import { type Entry, publicSessionShape, type Session } from './shapes.ts';
import { approvedAddress, signIn } from './sign-in.ts';
import { startPhone } from './start.ts';
import { left, table } from './words.ts';

const sid = z.string().trim().min(1).max(200).describe('a session id, or the start of one');
const print = z.boolean().default(false).describe('print the link instead of opening it');
const shownShape = publicSessionShape.extend({ adb: z.string().optional(), control: z.string().optional() });

const STARTUPS: Record<string, string> = {
  exact: ' Resumed exactly where you left it.',
  rebooted: ' Rebooted from saved storage: apps and logins are kept, the screen is not.',
};

/** Without the unlock code, the token and the links, which are credentials. */
function shown(session: Session): z.output<typeof shownShape> {
  const { adb, control, error } = session;
  return {
    ...publicSessionShape.parse(session),
    error: error && withoutSecrets(error, adb?.code, control?.token),
    adb: adb && `${adb.host}:${adb.port}`,
    control: control && URL.canParse(control.url) ? new URL(control.url).host : undefined,
  };
}

const keepsState = (session: Session | undefined) => Boolean(session?.profile && !session.control);

/** The session that is named, else the pinned one, else the attached one. */
async function target({ services, caller, signal }: CallContext, given: string | undefined) {
  const all = services.use(rentals);
  if (given) return all.lookUp(given, signal).then(({ api, session }) => ({ api, sid: session.id }));
  const wanted = caller.selector.session ?? services.use(ledger).attached;
  if (!wanted) {
    throw new HarnessError(
      'CloudPhoneError',
      'No cloud phone is attached. Name one that `phone-harness cloud ls` shows.',
    );
  }
  const rental = await all.running(wanted, signal);
  return { api: all.apiOf(rental), sid: rental.sid };
}

async function targetSession(context: CallContext, given: string | undefined): Promise<Session> {
  const { api, sid } = await target(context, given);
  return api.session(sid, context.signal);
}

async function choose({ caller }: CallContext, catalogue: Entry[], name: string): Promise<Entry> {
  let matches = entriesNamed(catalogue, name);
  const answer = matches.length > 1 && (await caller.input(`${describeCatalogue(matches)}\nId or label:`));
  if (answer) matches = entriesNamed(matches, answer);
  if (matches[0] && matches.length === 1) return matches[0];
  throw new HarnessError(
    'CloudError',
    `'${inertLine(answer || name, 60)}' matches ${matches.length} of this account's phones. ` +
      `Give an id or a label, here or in the cloud.phone setting:\n${describeCatalogue(catalogue)}`,
  );
}

const start = defineCall({
  ...COMMAND,
  name: 'cloud_start',
  description: 'Starts a cloud phone and makes it the default. The owner is asked before one that is billed.',
  args: z.object({
    phone: z.string().max(200).optional().describe('an id or label from `cloud ls`, or ios or android'),
    for: z.string().max(40).optional().describe('90s, 15m, or a number of minutes'),
    minutes: z.number().optional(),
    watch: z.boolean().default(true).describe('do not show the live view'),
  }),
  result: shownShape.extend({ reused: z.boolean() }),
  cli: {
    verb: 'cloud start',
    positional: ['phone'],
    flags: { minutes: '-m, --minutes' },
    text: ({ id, startup, adb, expires_at }) =>
      `Ready.${STARTUPS[startup?.startup ?? ''] ?? ''}\n${table([
        ['', 'session', id],
        ['', adb ? 'adb' : 'control', adb ? `${adb} (connected, unlocked)` : 'over HTTPS, with no shell'],
        ['', 'expires', `in ${left(expires_at)}; \`phone-harness cloud stop\` ends it sooner`],
      ])}`,
  },
  async run(context, args) {
    const { services, caller, signal } = context;
    const preferences = services.use(settings);
    if (args.for && args.minutes !== undefined)
      throw new HarnessError('BadArgument', 'Pass --for or --minutes, not both.');
    const asked = args.for ?? String(args.minutes ?? preferences.get(minutesSetting));
    const seconds = parseDuration(asked, preferences.get(maxMinutesSetting));
    const { session, reused } = await managed(context, 'start a cloud phone', async () => {
      if (seconds > services.use(approvals).capOf(maxMinutesSetting) * 60)
        parseDuration(asked, await approvedSetting(services, maxMinutesSetting, signal));
      const api = await services.use(signIn).api(signal);
      const account = await api.me(signal);
      const name = args.phone || preferences.get(phoneSetting);
      const entry = name ? await choose(context, account.available, name) : undefined;
      const approve = (question: { sentence: string; detail: string }) => askOwner(context, 'billing', question);
      return startPhone(services, { api, account, entry, seconds, signal, tell: caller.notice, approve });
    });

    await services
      .use(cloudPhones)
      .open({ session: session.id }, signal)
      .catch((error) => {
        if (!isError(error)) throw error;
        const running = `Session ${session.id} may still be billed; \`phone-harness cloud stop\` ends it.`;
        throw new HarnessError(error.name, `${error.message} ${running}`, error.data);
      });
    if (!reused && args.watch && preferences.get(watchSetting)) {
      if (services.shell.showWindow) services.shell.showWindow();
      else await openWatchPage(context, session).catch(() => {});
    }
    return { ...shown(session), reused };
  },
});

async function openWatchPage({ services }: CallContext, session: Session): Promise<void> {
  await services.shell.openExternal(watchLink(session));
}

async function waitForSave({ services, signal }: CallContext, api: Api): Promise<string> {
  const { saveMs, savePollMs } = services.use(pace);
  for (const end = Date.now() + saveMs; Date.now() < end; ) {
    await sleep(savePollMs, signal);
    const state = (await api.me(signal)).profile?.state;
    if (state !== 'saving' && state !== 'running') return `The phone is ${state}.`;
  }
  return 'The phone is still being saved; `phone-harness cloud phone` shows when it is done.';
}

/** Ending a session saves money, so even Stop allows it, unless that loses data or takes the phone from its owner. */
async function mayEnd({ services, caller, signal }: CallContext, id: string, session: Session | undefined) {
  const rental = services.use(ledger).find(id);
  const phoneId = rental && infoOf(rental).id;
  const temporary = !session?.profile;
  const hold = (phoneId && inOwnersHands(services, phoneId)) || (temporary && holdOn(services));
  // With nobody there, a phone that loses nothing is better ended than left to run.
  if (!hold || (!temporary && !services.use(presence).attached())) return;
  await confirm(services, {
    kind: 'wipe',
    sentence: `${hold} End the cloud phone “${rental?.label ?? id}” all the same?`,
    detail: `${temporary ? 'All that is on it is lost. ' : ''}If it is billed, that goes on until it ends.`,
    agent: caller.agent,
    notice: caller.notice,
    signal,
    despiteStop: true,
  });
}

const stop = defineCall({
  ...COMMAND,
  name: 'cloud_stop',
  description: 'Ends a cloud session and its billing. Agents then use the local phone again.',
  args: z.object({
    sid: sid.optional(),
    all: z.boolean().default(false).describe("end all of the account's sessions"),
    wait: z.boolean().default(false).describe('wait until a saved Android is stored'),
  }),
  result: z.array(z.string()),
  cli: { verb: 'cloud stop', positional: ['sid'], text: lines },
  async run(context, args) {
    const { services, caller, signal } = context;
    const book = services.use(ledger);
    const detach = (id: string) => book.attached === id && book.attach(undefined);
    const known = args.all ? undefined : book.find(args.sid ?? caller.selector.session ?? book.attached ?? '\0');
    // One that was stopped or lost has no billing left to stop. An expired one may, if this computer's clock is fast.
    if (known?.ended) {
      detach(known.sid);
      return [`Session ${known.sid} had already ended.`];
    }
    const mine = known && (!args.sid || endingOf(known)) && { api: services.use(rentals).apiOf(known), sid: known.sid };
    const one = args.all ? undefined : mine || (await target(context, args.sid));
    const api = one?.api ?? (await services.use(signIn).api(signal));
    const ids = one ? [one.sid] : (await api.sessions(signal)).map(({ id }) => id);

    const said: string[] = [];
    const failures: string[] = [];
    let saving = false;
    let denied: HarnessError | undefined;
    for (const id of ids) {
      try {
        const before = await api
          .session(id, signal)
          .catch(unlessGone)
          .then(
            (found) => found ?? null,
            () => undefined,
          );
        if (before !== null) await mayEnd(context, id, before);
        const ended = await logged(context, `end the cloud session ${id}`, () =>
          services.use(rentals).stop(api, id, signal),
        );
        saving ||= ended && keepsState(before ?? undefined);
        said.push(ended ? `Session ${id} ended; billing stopped.` : `Session ${id} was already gone.`);
        detach(id);
      } catch (error) {
        if (!isError(error, 'CloudError', 'ConsentDenied') || signal.aborted) throw error;
        if (error.name === 'ConsentDenied') denied = error;
        failures.push(`Session ${id} may still be running and billed. ${error.message}`);
      }
    }
    if (failures.length > 0)
      throw new HarnessError(denied?.name ?? 'CloudError', lines([...said, ...failures]), denied?.data);
    if (args.all && book.attached && book.find(book.attached)?.api === api.address) {
      book.end(book.attached, 'stopped');
      book.attach(undefined);
    }
    if (saving) said.push(args.wait ? await waitForSave(context, api) : 'The phone is being saved, for about 30 s.');
    return said.length > 0 ? said : ['Nothing is running.'];
  },
});

const ls = defineCall({
  ...COMMAND,
  name: 'cloud_ls',
  description: "Lists the account's phones with their sessions. A star marks the one that this command would use.",
  args: z.object({}),
  result: z.array(rowShape),
  cli: {
    verb: 'cloud ls',
    text: (rows) =>
      rows.length === 0
        ? "No phones in this account's catalogue."
        : table([
            ['', 'LABEL', 'PLATFORM', 'ID', 'STATE', 'NOTE', 'SESSION', 'LEFT'],
            ...rows.map(({ targeted, label, platform, id, state, temporary, session }) => {
              const note = temporary ? 'temporary' : '';
              return [targeted ? '*' : '', label, platform, id, state, note, session?.id, session?.left ?? ''];
            }),
          ]),
  },
  async run({ services, caller, signal }) {
    const api = await services.use(signIn).api(signal);
    const { available } = await api.me(signal);
    const sessions = await api.sessions(signal);
    const mine = caller.selector.session ?? services.use(ledger).attached;
    return rowsOf(available, sessions, mine && theOne(sessions, ({ id }) => id, mine)?.id);
  },
});

const show = defineCall({
  ...COMMAND,
  name: 'cloud_show',
  description: 'Shows one cloud session, without its credentials.',
  args: z.object({ sid: sid.optional() }),
  result: shownShape,
  cli: {
    verb: 'cloud show',
    positional: ['sid'],
    text: (session) =>
      table(
        Object.entries(session).flatMap(([name, value]) =>
          value ? [[name, typeof value === 'object' ? JSON.stringify(value) : value]] : [],
        ),
      ),
  },
  run: async (context, args) => shown(await targetSession(context, args.sid)),
});

const use = defineCall({
  ...COMMAND,
  name: 'cloud_use',
  description: 'Makes a running cloud session the default for commands that name none.',
  args: z.object({ sid }),
  result: shownShape,
  cli: {
    verb: 'cloud use',
    positional: ['sid'],
    text: ({ id }) => `Attached to ${id}. Commands with no --session use it.`,
  },
  run: (context, args) =>
    managed(context, `make the cloud session ${args.sid} the default phone`, async () => {
      const { services, caller, signal } = context;
      const all = services.use(rentals);
      const { api, session } = await all.lookUp(args.sid, signal);
      const ready = await all.whenReady(all.note(api, session), signal, (line) => caller.notice(`… ${line}`));
      await services.use(cloudPhones).open({ session: ready.id }, signal);
      services.use(ledger).attach(ready.id);
      return shown(ready);
    }),
});

const watch = defineCall({
  ...COMMAND,
  name: 'cloud_watch',
  description:
    "Opens the service's read-only view of a cloud phone. Printing its link needs cloud.print_credentials and the owner's approval.",
  args: z.object({ sid: sid.optional(), print }),
  result: z.string(),
  cli: { verb: 'cloud watch', positional: ['sid'], text: (line) => line },
  async run(context, args) {
    const session = await targetSession(context, args.sid);
    if (!args.print) return openWatchPage(context, session).then(() => 'Opened the live view in the browser.');
    const link = watchLink(session);
    await insistOnPrinting(context, 'the link that shows the phone');
    const detail = 'Anyone who gets the link can watch the phone until its session ends.';
    await askOwner(context, 'setting', { sentence: 'Give out the link that shows your cloud phone?', detail });
    return link;
  },
});

const open = defineCall({
  ...COMMAND,
  name: 'cloud_open',
  description: "Opens the service's dashboard, where the owner can take the controls or add credit.",
  args: z.object({ sid: sid.optional(), print }),
  result: z.string(),
  cli: { verb: 'cloud open', positional: ['sid'], text: (url) => url },
  async run(context, args) {
    if (args.sid) await target(context, args.sid);
    const url = await approvedAddress(context.services, dashboardSetting, context.signal);
    if (!args.print) await context.services.shell.openExternal(url);
    return url;
  },
});

export const sessionCalls = [ls, start, stop, show, use, watch, open];
