import { isError } from '../common/errors.ts';
import type { Action } from '../phones/actions.ts';
import type { PhoneEyes } from '../phones/phone.ts';
import type { Reading } from '../screen/model.ts';
import type { Screen } from '../screen/screen.ts';
import { wordsOf } from './languages/words.ts';

/** What is known of an app: its id and its name. */
export type AppNames = (string | null | undefined)[];

const keyOf = (name: string) => wordsOf(name).join('');

/** Whether the owner's `name`, an id or a name, means exactly this app. */
export function isNamed(app: AppNames, name: string): boolean {
  return app.some((known) => known && keyOf(known) === keyOf(name));
}

/** The same, but erring towards yes: "WhatsApp" also means `com.whatsapp.w4b` and `whatsapp.com`, and the other way round. */
function mayBeNamed(app: AppNames, name: string): boolean {
  const holds = (dotted: string, word: string) => dotted.split('.').some((part) => keyOf(part) === keyOf(word));
  const lastPart = name.includes('.') ? name.replace(/(\.(android|ios|app|mobile))+$/, '').replace(/.*\./, '') : name;
  return isNamed(app, name) || isNamed(app, lastPart) || app.some((known) => known && holds(known, name));
}

/** The entry of the owner's list that covers an app. */
export function blockOf(blocked: string[], app: AppNames): string | undefined {
  return blocked.find((name) => keyOf(name) && mayBeNamed(app, name));
}

export const blockNotice = (name: string) => `The owner has blocked ${name}. Leave it with home().`;

/** The apps that commonly open each kind of link. */
const HANDLERS: [RegExp, string][] = [
  [
    /^https?$/i,
    'Browser, Safari, com.apple.mobilesafari, Chrome, Firefox, Edge, Brave, Opera, Samsung Internet, sbrowser',
  ],
  [/^(tel|telprompt|voicemail)$/i, 'Phone, com.apple.mobilephone, dialer'],
  [/^(sms|mms)(to)?$|^imessage$/i, 'Messages, com.apple.MobileSMS, messaging'],
  [/^mailto$/i, 'Mail, com.apple.mobilemail, Gmail, gm, Outlook'],
];

/** The ids and names of the apps that have a window on the screen: a dialog or a split screen leaves another in view. */
export async function appsInView(
  phone: PhoneEyes,
  screen: Screen,
  signal: AbortSignal,
  given?: Reading,
): Promise<AppNames> {
  const reading =
    given ??
    (phone.tree &&
      (await screen.read({ signal, pixels: 'never', restMs: 0 }).catch((error) => {
        if (isError(error, 'TreeUnavailable')) return undefined;
        throw error;
      })));
  const ids = [...new Set(reading?.elements.filter(({ parent }) => parent < 0).map(({ app }) => app))];
  return [...ids, ...(await Promise.all(ids.map((id) => id && phone.appLabel?.(id, signal))))];
}

/** The apps that an action names, and so would open or reach into, whatever is in front. */
export function appsNamedBy(action: Action): AppNames {
  if (action.type === 'launch') return [action.app];
  if (action.type === 'openSettings') return ['com.android.settings', 'Settings'];
  if (action.type === 'shell') return action.command.match(/\w+(\.\w+)+/g) ?? [];
  if (action.type !== 'openUrl') return [];
  const [, scheme, host] = /^\s*(?:([a-z][\w+.-]*):)?\/*(?:[^/@]*@)?([^/?#:]*)/i.exec(action.url) ?? [];
  const handlers = HANDLERS.find(([schemes]) => schemes.test(scheme ?? 'https'))?.[1].split(', ') ?? [];
  return [scheme, host, ...handlers, /[;?&](?:package|id)=([\w.]+)/.exec(action.url)?.[1]];
}

const TOUCHES = ['tap', 'doubleTap', 'longPress', 'drag', 'scroll', 'pinch', 'text', 'clear', 'key'];

/** Whether an action lands in the app in front. Leaving a blocked app is always allowed. */
export function landsInFront(action: Action): boolean {
  const leaves = action.type === 'key' && /^(home|back|recents|app_switch|cmd\+[123])$/.test(action.combo);
  return TOUCHES.includes(action.type) && !leaves;
}
