import { z } from 'zod';
import { type CallContext, defineCall } from '../../calls/call.ts';
import { HarnessError, isError } from '../../common/errors.ts';
import { managed } from '../../consent/managing.ts';
import { gate } from '../../consent/services.ts';
import { awakeCommands, vigils } from './awake-commands.ts';
import { sightings } from './discovery.ts';
import { androidPhones } from './phones.ts';
import { adbServer } from './program.ts';
import { checkName, remembered } from './remembered.ts';
import { connect, pair, pairingOffer, parseAddress, parseCode, patience, search } from './wireless.ts';

const word = z.string().min(1).max(300);
const joined = z.object({ name: z.string(), model: z.string(), id: z.string(), primary: z.boolean() });

const overview = z.object({
  primary: z.string().nullable(),
  phones: z.array(
    z.object({ name: z.string(), model: z.string(), serial: z.string(), last_host: z.string(), last_seen: z.string() }),
  ),
  attached: z.array(z.object({ id: z.string(), state: z.string(), transport: z.string() })),
  nearby: z.array(z.object({ name: z.string(), kind: z.string(), address: z.string() })),
  awake: z.array(z.string()),
});

function overviewText({ primary, phones, attached, nearby, awake }: z.output<typeof overview>): string {
  const list = (items: string[], otherwise: string) => items.join(', ') || otherwise;
  return [
    `primary: ${primary ?? '(none)'}`,
    ...phones.map(({ name, model, serial, last_host, last_seen }) =>
      [name === primary ? ' *' : '  ', name.padEnd(16), model.padEnd(18), serial, last_host, last_seen].join(' '),
    ),
    `attached: ${list(
      attached.map(({ id, state, transport }) => `${id} (${state}, ${transport})`),
      'nothing',
    )}`,
    `on this network: ${list(
      nearby.map(({ name, kind, address }) => `${name} at ${address} (${kind})`),
      'nothing',
    )}`,
    `kept awake: ${list(awake, 'nothing')}`,
  ].join('\n');
}

const status = defineCall({
  name: 'android_status',
  description: 'Lists the Android phones that are remembered, attached and on this network.',
  args: z.object({}),
  result: overview,
  effect: 'manage',
  helper: false,
  cli: { verb: 'android', text: overviewText },
  async run({ services, signal, caller }) {
    const store = services.use(remembered);
    const phones = store.all().map(({ name, key, model, last_host, last_seen }) => ({
      name,
      model: model ?? '',
      serial: key,
      last_host: last_host ?? '',
      last_seen: last_seen ?? '',
    }));
    if (store.file.damage) caller.notice(store.file.damage);
    const attached = await services.use(androidPhones).attached(signal);
    return {
      primary: store.primary?.name ?? null,
      phones,
      attached: attached.map(({ id, state, transport }) => ({ id, state, transport })),
      nearby: (await sightings(services, signal)).map(({ name, kind, address }) => ({ name, kind, address })),
      awake: [...services.use(vigils).values()].map(({ label }) => label),
    };
  },
});

/** The host reaches an address that a caller names only once the owner agrees. */
async function approvedAddress({ services, caller, signal }: CallContext, verb: string, typed: string) {
  const address = parseAddress(typed);
  await services.use(gate).confirm({
    agent: caller.agent,
    kind: 'pairing',
    sentence: `${verb} the Android phone at ${address}?`,
    detail: "Allow this only if your phone's Wireless debugging screen shows that address.",
    signal,
    notice: caller.notice,
  });
  return address;
}

async function adopt({ services, signal }: CallContext, id: string, wantedName?: string) {
  const { name, row, identity } = await services.use(androidPhones).adopt(id, wantedName, signal);
  return { name, model: identity.model, id: row.id, primary: services.use(remembered).named(name).primary };
}

const joinedText = (verb: string) => (phone: z.output<typeof joined>) =>
  `${verb}: ${phone.model} as '${phone.name}' (${phone.id})${phone.primary ? ', the primary' : ''}`;

async function askForCode({ caller }: CallContext): Promise<string> {
  caller.notice('On the phone, open Developer options > Wireless debugging > Pair device with pairing code.');
  const code = await caller.input('The six-digit code that it shows: ');
  if (code !== null) return code;
  throw new HarnessError('BadArgument', 'Give the code: phone-harness android pair [IP:PORT] CODE [NAME]');
}

const pairCommand = defineCall({
  name: 'android_pair',
  description: 'Pairs over Wi-Fi: `pair CODE [NAME]`, or `pair IP:PORT CODE [NAME]` where the phone cannot be found.',
  args: z.object({ address: word.optional(), code: word.optional(), name: word.optional() }),
  result: joined,
  effect: 'manage',
  helper: false,
  cli: { verb: 'android pair', positional: ['address', 'code', 'name'], text: joinedText('paired and connected') },
  async run(context, args) {
    const { services, signal, caller } = context;
    // The address is the one word that may be left out from the front.
    const words = [args.address, args.code, args.name].filter((given) => given !== undefined);
    const typed = /[:.]/.test(words[0] ?? '') ? words.shift() : undefined;
    const [givenCode, name, extra] = words;
    if (extra !== undefined)
      throw new HarnessError('BadArgument', 'Use: phone-harness android pair [IP:PORT] CODE [NAME]');
    if (name !== undefined) checkName(name);
    const code = parseCode(givenCode ?? (await askForCode(context)));
    if (!typed) caller.notice('Looking for the phone on this Wi-Fi. Keep its pairing dialog open.');
    const address = typed
      ? await approvedAddress(context, 'Pair with', typed)
      : await pairingOffer(services, services.use(patience).pairingMs, signal);
    const id = await managed(context, `pair with the Android phone at ${address}`, () =>
      pair(services, address, code, signal),
    );
    if (id) return adopt(context, id, name);
    throw new HarnessError(
      'DeviceDisconnectedError',
      'Paired, but the phone cannot be found to connect to. Run `phone-harness android connect IP:PORT` ' +
        'with the address on its Wireless debugging screen.',
    );
  },
});

const connectCommand = defineCall({
  name: 'android_connect',
  description: 'Connects to a paired phone by its name or IP:PORT; by default, to the primary.',
  args: z.object({ target: word.optional() }),
  result: joined,
  effect: 'manage',
  helper: false,
  cli: { verb: 'android connect', positional: ['target'], text: joinedText('connected') },
  async run(context, { target }) {
    const { services, signal } = context;
    if (target?.includes(':')) {
      const address = await approvedAddress(context, 'Connect to', target);
      await connect(services.use(adbServer), address, signal);
      return adopt(context, address);
    }
    const entry = target ? services.use(remembered).named(target) : services.use(remembered).primary;
    if (!entry)
      throw new HarnessError('SetupError', 'There is no primary phone yet. Run `phone-harness android pair`.');
    const phone = await search(services.use(patience).connectMs, signal, () =>
      adopt(context, entry.key).catch((error) => {
        if (isError(error) && error.data.state === 'no-device') return undefined;
        throw error;
      }),
    );
    if (phone) return phone;
    throw new HarnessError(
      'DeviceDisconnectedError',
      `'${entry.name}' is not on this network. Turn on its Wireless debugging and join the same Wi-Fi, ` +
        'or run `phone-harness android connect IP:PORT`.',
    );
  },
});

function byName(verb: 'use' | 'forget', description: string, text: (name: string) => string) {
  return defineCall({
    name: `android_${verb}`,
    description,
    args: z.object({ name: word }),
    result: z.object({ name: z.string(), primary: z.string().nullable() }),
    effect: 'manage',
    helper: false,
    cli: { verb: `android ${verb}`, positional: ['name'], text: ({ name }) => text(name) },
    async run(context, { name }) {
      const store = context.services.use(remembered);
      const deed = verb === 'use' ? `make ${name} the primary Android phone` : `forget the Android phone ${name}`;
      await managed(context, deed, () => store[verb](name));
      return { name, primary: store.primary?.name ?? null };
    },
  });
}

export const androidCommands = [
  status,
  pairCommand,
  connectCommand,
  byName('use', 'Makes a remembered phone the primary.', (name) => `primary: ${name}`),
  byName('forget', 'Forgets a remembered phone.', (name) => `forgot ${name}`),
  ...awakeCommands,
];
