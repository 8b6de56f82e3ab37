import type { SimulatedPhone } from '../phone.ts';
import type { Process, Program } from '../shell.ts';

const SECTIONS: Record<string, string> = {
  SETTINGS: '',
  WIFI_SETTINGS: 'wifi',
  BLUETOOTH_SETTINGS: 'bluetooth',
  DISPLAY_SETTINGS: 'display',
  APPLICATION_SETTINGS: 'apps',
  SOUND_SETTINGS: 'sound',
  DATE_SETTINGS: 'date',
  ACCESSIBILITY_SETTINGS: 'accessibility',
  DEVICE_INFO_SETTINGS: 'about',
  POWER_USAGE_SUMMARY: 'battery',
};

const option = (args: string[], name: string) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);

function installed({ device, packages }: SimulatedPhone) {
  const own = device.apps.map(({ id, system }) => ({ id, system, launcher: true, versionCode: 1 }));
  const system = { id: 'com.android.systemui', system: true, launcher: false, versionCode: 1 };
  return [...own, system, ...[...packages].map(([id, fields]) => ({ id, ...fields }))];
}

const activityOf = ({ faults }: SimulatedPhone) => faults.launcherActivity ?? '.MainActivity';

const resolved = (phone: SimulatedPhone, id: string, indent: string) =>
  `${indent}priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=true\n${indent}${id}/${activityOf(phone)}\n`;

async function pm(process: Process): Promise<number | undefined> {
  const { phone, args, out } = process;
  const apps = installed(phone);
  const launchers = apps.filter(({ launcher }) => launcher);
  await phone.spend('command');
  if (args[0] === 'list' && args[1] === 'packages') {
    const filter = args.slice(2).find((arg) => /^[a-z]/i.test(arg)) ?? '';
    for (const { id, system, versionCode } of apps) {
      const version = args.includes('--show-versioncode') ? ` versionCode:${versionCode}` : '';
      if (id.includes(filter) && !(system && args.includes('-3'))) out(`package:${id}${version}\n`);
    }
  } else if (args[0] === 'list' && args[1] === 'features') out('feature:android.hardware.touchscreen\n');
  else if (args[0] === 'has-feature') {
    out(`${args[1] === 'android.hardware.touchscreen'}\n`);
    return args[1] === 'android.hardware.touchscreen' ? 0 : 1;
  } else if (args[0] === 'path') {
    if (!apps.some(({ id }) => id === args.at(-1))) return 1;
    out(`package:/data/app/${args.at(-1)}/base.apk\n`);
  } else if (args[0] === 'query-activities') {
    out(`${launchers.length} activities found:\n`);
    for (const [index, { id }] of launchers.entries()) out(`  Activity #${index}:\n${resolved(phone, id, '    ')}`);
  } else if (args[0] === 'resolve-activity') {
    const app = launchers.find(({ id }) => args.includes(id));
    out(app ? resolved(phone, app.id, '') : 'No activity found\n');
  } else return phone.unrecognised('pm', process);
}

/** Gives the error to print, if there is one. */
function startActivity(phone: SimulatedPhone, args: string[]): string | undefined {
  const { device } = phone;
  const [action = '', data, last = ''] = [option(args, '-a'), option(args, '-d'), args.at(-1)];
  const [id, activity = activityOf(phone)] = (option(args, '-n') ?? option(args, '-p') ?? (data ? '' : last)).split(
    '/',
  );
  const section = SECTIONS[action.split('.').at(-1) as string];
  if (section !== undefined) device.openSettings(section);
  else if (action.endsWith('.VIEW') && /^https?:/.test(data ?? '')) device.openUrl(data as string);
  else if (device.findApp(id)?.id === id && activity === activityOf(phone))
    device.launch(id, { fresh: args.includes('-S') });
  else if (args.includes('-n')) return `Error type 3\nError: Activity class {${option(args, '-n')}} does not exist.`;
  else return `Error: Activity not started, unable to resolve Intent { act=${action} }`;
}

async function am(process: Process): Promise<number | undefined> {
  const { phone, args, out, err } = process;
  const { device } = phone;
  await phone.spend('command');
  if (args[0] === 'start' || args[0] === 'start-activity') {
    out('Starting: Intent { }\n');
    const problem = startActivity(phone, args);
    if (problem) {
      err(`${problem}\n`);
      return phone.sdk >= 34 ? 1 : 0;
    }
    if (args.includes('-W')) out(`Status: ok\nActivity: ${device.currentApp}/.MainActivity\nTotalTime: 1\nComplete\n`);
  } else if (args[0] === 'force-stop') {
    if (device.findApp(args.at(-1) as string)) device.stopApp(args.at(-1) as string);
  } else if (args[0] === 'broadcast') out('Broadcasting: Intent { }\nBroadcast completed: result=0\n');
  else if (args[0] === 'get-current-user') out('0\n');
  else return phone.unrecognised('am', process);
}

async function monkey({ phone, args, out }: Process): Promise<number | undefined> {
  const app = phone.device.findApp(option(args, '-p') ?? '');
  await phone.spend('residentStart');
  // It turns rotation back on as it exits.
  phone.settings.set('system/accelerometer_rotation', '1');
  if (!app || phone.faults.monkeyFails) return 251;
  phone.device.launch(app.id);
  out('Events injected: 1\n');
}

async function settings(process: Process): Promise<number | undefined> {
  const { phone, args, out } = process;
  const [verb, namespace, key, value] = args;
  await phone.spend('command');
  if (verb === 'get') out(`${phone.settings.get(`${namespace}/${key}`) ?? 'null'}\n`);
  else if (verb === 'put') phone.settings.set(`${namespace}/${key}`, value);
  else if (verb === 'delete') phone.settings.delete(`${namespace}/${key}`);
  else return phone.unrecognised('settings', process);
}

function cmd(process: Process) {
  const [service, ...args] = process.args;
  if (service === 'clipboard') return process.out('No shell command implementation.\n');
  const name = { package: 'pm', activity: 'am', input: 'input', settings: 'settings', window: 'wm' }[service];
  return name ? process.phone.programs.get(name)?.({ ...process, args }) : process.phone.unrecognised('cmd', process);
}

export const appPrograms: Record<string, Program> = { pm, am, cmd, monkey, settings };
