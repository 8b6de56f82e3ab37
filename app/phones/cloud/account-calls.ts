import { z } from 'zod';
import { type CallContext, defineCall } from '../../calls/call.ts';
import { HarnessError, isError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import { managed } from '../../consent/managing.ts';
import { askOwner, COMMAND, lines } from './commands.ts';
import { insistOnPrinting, makeKey } from './credentials.ts';
import { ledger, theOne } from './ledger.ts';
import { refusedWith, unlessGone } from './refusals.ts';
import { rentals } from './rentals.ts';
import { type Account, accountShape, historyShape, keyShape, profileShape } from './shapes.ts';
import { signIn } from './sign-in.ts';
import { ago, credit, left, money, nameOf, savedPhone, table } from './words.ts';

const PAGE = 100;
const none = z.object({});
const apiOf = ({ services, signal }: CallContext) => services.use(signIn).api(signal);

function describe(account: Account): string[][] {
  const blocked = `not enabled yet: ${account.rent_blocked_reason ?? 'rentals are closed'}`;
  return [
    ['signed in', nameOf(account)],
    ['credit', credit(account)],
    ['phone', savedPhone(account.profile)],
    ...(account.can_rent === false ? [['access', blocked]] : []),
  ];
}

async function describeSession({ services, caller, signal }: CallContext, account: Account): Promise<string> {
  const wanted = caller.selector.session ?? services.use(ledger).attached;
  const count = account.active_session_count;
  if (!wanted)
    return `none attached; ${count ? `\`phone-harness cloud ls\` shows ${count} running` : '`phone-harness cloud start` starts one'}`;
  const all = services.use(rentals);
  const rental = await all.running(wanted, signal);
  const session = await all.apiOf(rental).session(rental.sid, signal).catch(unlessGone);
  if (!session || session.state === 'error') throw all.lose(rental.sid);
  return `${session.id} · ${session.state} · ${left(session.expires_at)} left · ${rental.label}`;
}

const status = defineCall({
  ...COMMAND,
  name: 'cloud_status',
  description: 'Rented phones. Alone, it shows who is signed in and which session is attached.',
  args: none,
  result: z.object({
    account: accountShape.optional(),
    session: z.string().optional(),
    problem: z.string().optional(),
  }),
  cli: {
    verb: 'cloud',
    text: ({ account, session, problem = '' }) =>
      lines(
        [table([...(account ? describe(account) : []), ...(session ? [['session', session]] : [])]), problem].filter(
          Boolean,
        ),
      ),
    exitCode: ({ problem }) => (problem ? 1 : 0),
  },
  async run(context) {
    let account: Account | undefined;
    try {
      account = await (await apiOf(context)).me(context.signal);
      return { account, session: await describeSession(context, account) };
    } catch (error) {
      if (isError(error) && (error.name === 'CloudPhoneError' || refusedWith(error, 401)))
        return { account, problem: error.message };
      throw error;
    }
  },
});

const login = defineCall({
  ...COMMAND,
  name: 'cloud_login',
  description: 'Signs in with an API key, or through the browser where cloud.oauth_client_id is set.',
  args: z.object({
    key: z.string().max(1000).optional().describe('leave it out to be asked, which keeps it out of the shell history'),
    browser: z.boolean().default(true).describe('print the sign-in page without opening it'),
  }),
  result: accountShape,
  cli: { verb: 'cloud login', positional: ['key'], text: (account) => table(describe(account)) },
  run: (context, args) =>
    managed(context, 'sign in to the cloud', async () => {
      const { services, caller, signal } = context;
      const account = services.use(signIn);
      const given = args.key ?? caller.variable('PHONE_HARNESS_API_KEY');
      if (!given && account.canUseBrowser) {
        return account.withBrowser(async ({ page, code, link }) => {
          caller.notice(`To sign in, open ${page} and enter the code ${code}`);
          if (args.browser) await services.shell.openExternal(link).catch(() => {});
        }, signal);
      }
      const key = given || (await caller.input('API key:', { secret: true }));
      if (key) return account.withKey(key, signal);
      throw new HarnessError(
        'CloudError',
        'Signing in needs an API key. The owner can paste one in the app, or run this command in a terminal.',
      );
    }),
});

const logout = defineCall({
  ...COMMAND,
  name: 'cloud_logout',
  description: 'Forgets the saved cloud sign-in.',
  args: none,
  result: z.array(z.string()),
  cli: { verb: 'cloud logout', text: lines },
  async run(context) {
    const { services, signal } = context;
    const signedOut = await managed(context, 'sign out of the cloud', () => services.use(signIn).signOut(signal));
    const said = [signedOut ? 'Signed out.' : 'No sign-in was saved.'];
    if (services.use(ledger).running.length > 0) said.push('A cloud phone is still running; sign in again to stop it.');
    return said;
  },
});

const whoami = defineCall({
  ...COMMAND,
  name: 'cloud_whoami',
  description: 'Shows the cloud account.',
  args: none,
  result: accountShape,
  cli: {
    verb: 'cloud whoami',
    text: (me) =>
      table([...describe(me), ['sessions', `${me.active_session_count ?? 0} of ${me.session_limit ?? '?'} running`]]),
  },
  run: async (context) => (await apiOf(context)).me(context.signal),
});

const phone = defineCall({
  ...COMMAND,
  name: 'cloud_phone',
  description: "Shows the state of the account's saved Android.",
  args: none,
  result: profileShape,
  cli: { verb: 'cloud phone', text: savedPhone },
  run: async (context) => (await context.call(whoami, {})).profile ?? {},
});

const reset = defineCall({
  ...COMMAND,
  name: 'cloud_phone_reset',
  description: "Wipes the saved Android's apps, logins and data, once the owner approves.",
  args: z.object({ yes: z.boolean().default(false).describe('confirm the wipe; the owner is still asked') }),
  result: z.string(),
  cli: { verb: 'cloud phone reset', text: (line) => line },
  async run(context, { yes }) {
    const detail = 'Its apps, logins and data are lost. This cannot be undone.';
    if (!yes) throw new HarnessError('CloudError', `This wipes the saved Android. ${detail} Add --yes to go on.`);
    const api = await apiOf(context);
    await askOwner(context, 'wipe', { sentence: 'Wipe your saved cloud Android?', detail });
    await api.request('POST', '/me/profile/reset', z.unknown(), context.signal);
    return 'Wiped the saved Android. Its next start begins fresh.';
  },
});

const keys = defineCall({
  ...COMMAND,
  name: 'cloud_keys',
  description: "Lists the account's API keys.",
  args: none,
  result: z.array(keyShape),
  cli: {
    verb: 'cloud keys',
    text: (all) =>
      table([
        ['HASH', 'KEY', 'CREATED', 'LABEL'],
        ...all.map(({ key_hash, hint, created, label }) => [key_hash.slice(0, 12), hint, ago(created), label]),
      ]),
  },
  run: async (context) => (await apiOf(context)).request('GET', '/me/keys', z.array(keyShape), context.signal),
});

const createKey = defineCall({
  ...COMMAND,
  name: 'cloud_keys_create',
  description: 'Makes an API key and prints it once, if cloud.print_credentials is on and the owner approves.',
  args: z.object({ label: z.array(z.string().max(100)).max(20).default([]) }),
  result: z.string(),
  cli: { verb: 'cloud keys create', positional: ['label'], text: (key) => key },
  async run(context, { label }) {
    await insistOnPrinting(context, 'a new API key');
    const api = await apiOf(context);
    const detail = 'Whoever has the key can start, use and wipe your cloud phones without being asked about here.';
    await askOwner(context, 'setting', { sentence: 'Make a new cloud API key and give it out?', detail });
    const key = await makeKey(api, label.join(' '), context.signal);
    context.caller.notice('It is shown once; store it now.');
    return key;
  },
});

const revokeKey = defineCall({
  ...COMMAND,
  name: 'cloud_keys_revoke',
  description: 'Revokes an API key by the start of its hash, if the owner approves.',
  args: z.object({ hash: z.string().min(1).max(200) }),
  result: z.string(),
  cli: { verb: 'cloud keys revoke', positional: ['hash'], text: (line) => line },
  async run(context, { hash }) {
    const key = theOne(await context.call(keys, {}), ({ key_hash }) => key_hash, hash);
    if (!key) {
      throw new HarnessError(
        'CloudError',
        `No single key begins '${inertLine(hash)}'. \`phone-harness cloud keys\` lists them.`,
      );
    }
    const name = inertLine([key.hint, key.label].filter(Boolean).join(' ') || key.key_hash);
    await askOwner(context, 'setting', {
      sentence: `Revoke the cloud API key ${name}?`,
      detail: 'Whatever uses it stops working.',
    });
    const json = { key_hash: key.key_hash };
    await (await apiOf(context)).request('POST', '/me/keys/revoke', z.unknown(), context.signal, { json });
    return `Revoked ${name}.`;
  },
});

const page = z.object({
  items: z.array(historyShape).nullish(),
  next_cursor: z.union([z.string(), z.number()]).nullish(),
});

const history = defineCall({
  ...COMMAND,
  name: 'cloud_history',
  description: 'Lists finished cloud sessions and what they cost.',
  args: z.object({ limit: z.int().min(1).max(10_000).default(20) }),
  result: z.array(historyShape),
  cli: {
    verb: 'cloud history',
    flags: { limit: '-n, --limit' },
    text: (all) =>
      all.length === 0
        ? 'No finished sessions yet.'
        : table([
            ['SESSION', 'ENDED', 'MIN', 'COST', 'REASON'],
            ...all.map((it) => [it.sid, ago(it.ended), it.usage_minutes, money(it.cost_cents), it.end_reason]),
          ]),
  },
  async run(context, { limit }) {
    const api = await apiOf(context);
    const all: z.output<typeof historyShape>[] = [];
    for (let after = {}; all.length < limit; ) {
      const query = new URLSearchParams({ limit: String(Math.min(PAGE, limit - all.length)), ...after });
      const { items, next_cursor } = await api.request('GET', `/history/page?${query}`, page, context.signal);
      all.push(...(items ?? []));
      if (!next_cursor || !items?.length) break;
      after = { cursor: String(next_cursor) };
    }
    return all.slice(0, limit);
  },
});

export const accountCalls = [status, login, logout, whoami, phone, reset, keys, createKey, revokeKey, history];
