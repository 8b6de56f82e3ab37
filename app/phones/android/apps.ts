import { HarnessError, messageOf } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import type { Hands } from '../actions.ts';
import type { App, PhoneEyes } from '../phone.ts';
import { KNOWN_APPS } from './known-apps.ts';
import { type AdbLink, quote, sh } from './link.ts';

const LAUNCHER = '-a android.intent.action.MAIN -c android.intent.category.LAUNCHER';
// NEW_TASK and RESET_TASK_IF_NEEDED, as a launcher sends: an app that is running comes back as it was left.
const LAUNCHER_FLAGS = '0x10200000';
// Parts of an id that say nothing of which app it is.
const COMMON_PARTS = /^(com|org|net|io|android|google|app|apps|mobile)$/;

const SETTINGS_SECTIONS: Record<string, string> = {
  settings: 'android.settings.SETTINGS',
  about: 'android.settings.DEVICE_INFO_SETTINGS',
  accessibility: 'android.settings.ACCESSIBILITY_SETTINGS',
  apps: 'android.settings.APPLICATION_SETTINGS',
  battery: 'android.intent.action.POWER_USAGE_SUMMARY',
  bluetooth: 'android.settings.BLUETOOTH_SETTINGS',
  date: 'android.settings.DATE_SETTINGS',
  display: 'android.settings.DISPLAY_SETTINGS',
  language: 'android.settings.LOCALE_SETTINGS',
  location: 'android.settings.LOCATION_SOURCE_SETTINGS',
  network: 'android.settings.WIRELESS_SETTINGS',
  security: 'android.settings.SECURITY_SETTINGS',
  sound: 'android.settings.SOUND_SETTINGS',
  storage: 'android.settings.INTERNAL_STORAGE_SETTINGS',
  wifi: 'android.settings.WIFI_SETTINGS',
};

const reduce = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const knownLabel = (id: string) => KNOWN_APPS.find(({ ids }) => ids.includes(id))?.names[0];

/** The id that a name means: itself, a well-known app, a whole part of an id, then any stretch of one. */
export function matchApp(name: string, ids: string[]): string | undefined {
  if (ids.includes(name)) return name;
  const wanted = reduce(name);
  const known = KNOWN_APPS.find(({ names }) => names.some((other) => reduce(other) === wanted));
  const installed = known?.ids.find((id) => ids.includes(id));
  if (installed || COMMON_PARTS.test(wanted)) return installed;
  // When the real one is missing, "Facebook" is not com.facebook.orca, nor "Phone" com.phonepe.app.
  const candidates = ids.filter((id) => !known || !knownLabel(id)).sort((a, b) => a.length - b.length);
  return (
    candidates.find((id) => id.split('.').some((part) => reduce(part) === wanted)) ??
    candidates.find((id) => !known && wanted.length > 2 && reduce(id).includes(wanted))
  );
}

export function settingsAction(section: string): string {
  const [, action] = Object.entries(SETTINGS_SECTIONS).find(([name]) => name === (reduce(section) || 'settings')) ?? [];
  if (action) return action;
  const sections = Object.keys(SETTINGS_SECTIONS).join(', ');
  throw new HarnessError('BadArgument', `Settings has no section '${inertLine(section)}'. Use one of: ${sections}.`);
}

type AppEyes = Required<Pick<PhoneEyes, 'listApps' | 'resolveApp' | 'appLabel'>>;

/** Finding and opening apps, links and Settings pages. `monkey` is never used: it fails on some phones and unlocks rotation. */
export function stockApps(link: AdbLink): { eyes: AppEyes; hands: Hands } {
  let launchers = new Map<string, string>();

  async function readLaunchers(signal: AbortSignal): Promise<void> {
    const listed = await link.run(`cmd package query-activities --brief ${LAUNCHER}`, signal);
    const found = [...listed.matchAll(/^ *(([\w.]+)\/\S+)\r?$/gm)].reverse();
    launchers = new Map(found.map(([, component = '', id = '']) => [id, component]));
  }

  async function listApps(includeSystem: boolean, signal: AbortSignal): Promise<string[]> {
    // Without a user, a phone with a work profile or Secure Folder refuses.
    const listed = await link.run(`pm list packages --user 0${includeSystem ? '' : ' -3'}`, signal);
    return [...listed.matchAll(/^package:(\S+)/gm)].map(([, id = '']) => id).sort();
  }

  async function resolveApp(name: string, signal: AbortSignal): Promise<App> {
    await readLaunchers(signal);
    const id = matchApp(name, [...launchers.keys()]);
    if (id) return { id, label: knownLabel(id) ?? id };
    const installed = (await listApps(false, signal)).join(', ') || 'none';
    throw new HarnessError(
      'ElementNotFoundError',
      `no installed app matches '${inertLine(name)}'. Pass a package id; the third-party apps are: ${installed}.`,
      { try_launcher: true },
    );
  }

  /** Gives the app that came to the front, where the phone says. */
  async function start(intent: string, what: string, signal: AbortSignal): Promise<string | null> {
    const { stdout, stderr, exitCode } = await link.shell(`am start -W ${intent}`, signal);
    const said = `${stdout}\n${stderr}`;
    // Older phones exit 0 after printing the error.
    const problem = /^(Error:|Security exception|java\.lang\.).*/m.exec(said)?.[0];
    if (!problem && exitCode === 0) return /^Activity: ([\w.]+)\//m.exec(said)?.[1] ?? null;
    const reason = said.includes('unable to resolve') ? 'no app on it can' : inertLine(problem ?? said);
    throw new HarnessError('PhoneError', `The phone did not open ${inertLine(what)}: ${reason}.`);
  }

  async function open(id: string, fresh: boolean, signal: AbortSignal): Promise<void> {
    const component = launchers.get(id);
    if (!component) throw new HarnessError('ElementNotFoundError', `${inertLine(id)} has no screen to open.`);
    await start(`${fresh ? '-S ' : ''}${LAUNCHER} -f ${LAUNCHER_FLAGS} -n ${quote(component)}`, id, signal);
  }

  return {
    eyes: { listApps, resolveApp, appLabel: async (id) => knownLabel(id) },
    hands: {
      async launch({ app, fresh }, signal) {
        const remembered = launchers.has(app);
        if (!remembered) await readLaunchers(signal);
        await open(app, fresh, signal).catch(async (error) => {
          // An update, or a change of icon, can rename the activity. Nothing was opened.
          if (!remembered || !messageOf(error).includes('does not exist')) throw error;
          await readLaunchers(signal);
          await open(app, fresh, signal);
        });
        return app;
      },
      // BROWSABLE keeps a link to the screens that a web page could open.
      openUrl: ({ url }, signal) =>
        start(sh`-a android.intent.action.VIEW -c android.intent.category.BROWSABLE -d ${url}`, url, signal),
      async openSettings({ section }, signal) {
        await start(`-a ${settingsAction(section)}`, `its ${section} settings`, signal);
      },
    },
  };
}
