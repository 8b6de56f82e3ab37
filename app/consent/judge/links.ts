import { unescape as decoded } from 'node:querystring';
import { inertLine } from '../../common/inert.ts';
import { findPrivate } from '../../screen/masking.ts';
import type { Ask, Risk, Verdict } from '../verdict.ts';

/** Schemes that only show something. */
const SHOWS = /^(geo|maps|comgooglemaps|google\.navigation|market|itms-apps|about|app-prefs|prefs|app-settings)$/;
const COMPOSES = /^(sms|smsto|mms|mmsto|imessage|mailto)$/;
const SCHEME_RISKS: [RegExp, Risk][] = [
  [/^(tel|telprompt|callto|sip|voicemail|facetime(-audio)?|skype)$/, 'call'],
  [/^(upi|venmo|paypal|cashme|bitcoin|ethereum|lightning|alipays?|tez|phonepe|paytmmp|payto)$/, 'pay'],
  [/^itms-services$/, 'install'],
];
/** A step of a web address, or its `action`, that acts as soon as it is opened. */
const WEB_RISKS: [RegExp, Risk][] = [
  [/^(pay|buy|buy-?now|purchase|donate|transfer|place-?order|one-?click)$/, 'pay'],
  [/^(delete|remove|destroy|deactivate)([-_]?(account|all))?$/, 'delete'],
  [/^(unsubscribe|opt-?out|log-?out|sign-?out|cancel)$/, 'leave'],
  [/^(confirm|approve|accept|verify|activate|authorize)([-_]\w+)?$/, 'confirm'],
  [/\.(apk|ipa|mobileconfig)$/, 'install'],
];

/** Pages of reference are named after what they describe. */
const REFERENCE = /^(\/[a-z]{2}(-[A-Z]{2})?)?\/(wiki|docs\/Web)\//;

type Reason = Pick<Ask, 'risk' | 'because'>;

const REASONS: Partial<Record<Risk, string>> = {
  call: 'this starts a call',
  pay: 'this may pay',
  delete: 'this may delete something',
  leave: 'this may sign out, unsubscribe or cancel',
  confirm: 'this may confirm something',
  install: 'this may install something',
  send: 'it holds a message to send',
  link: 'the app that it opens may act on it',
};

const reasonFor = (risk: Risk | undefined): Reason | undefined => risk && { risk, because: REASONS[risk] };

function riskOfPage(url: URL): Reason | undefined {
  // An address is the easiest way to carry something off the phone.
  const carried = decoded(`${url.pathname} ${url.search.replaceAll('+', ' ')} ${url.hash}`).replace(/[/=&?#]/g, ' | ');
  if (url.password || findPrivate(`${url.hostname} ${carried}`, ['card', 'email']).length > 0)
    return { risk: 'share', because: 'the address holds a password, an email address or a card number' };
  const actions = [...url.searchParams].map(([key, value]) => (/^(action|do|op|cmd)$/.test(key) ? value : key));
  // Many sites keep their own path after `#/`.
  const path = /^#!?\//.test(url.hash) ? url.pathname + url.hash : url.pathname;
  const steps = REFERENCE.test(path) ? [] : decoded(path).split(/[/?#]/);
  const words = [...steps, ...actions].map((word) => word.toLowerCase().replace(/\.(php|aspx?|html?)$/, ''));
  return reasonFor(WEB_RISKS.find(([pattern]) => words.some((word) => pattern.test(word)))?.[1]);
}

function urlOf(address: string): URL | undefined {
  const written = /^[a-z][a-z\d+.-]*:(?!\d+\/)/i.test(address.trim()) ? address : `https://${address}`;
  return URL.canParse(written) ? new URL(written) : undefined;
}

function riskOfLink(address: string): Reason | undefined {
  const url = urlOf(address);
  const scheme = url?.protocol.slice(0, -1) ?? '';
  if (url && /^https?$/.test(scheme)) return riskOfPage(url);
  if (SHOWS.test(scheme)) return undefined;
  if (COMPOSES.test(scheme)) return reasonFor(/[?&;]body=/i.test(address) ? 'send' : undefined);
  return reasonFor(SCHEME_RISKS.find(([pattern]) => pattern.test(scheme))?.[1] ?? 'link');
}

/** What opening some typed text would do, if it is an address and not a query. */
export function riskOfAddress(text: string): Reason | undefined {
  const isAddress = /^([a-z][a-z\d+.-]*:\/\/|(tel|sms|mailto|javascript):\S|([\w-]+\.)+[a-z]{2,}(:\d+)?[/?#])/i.test(
    text,
  );
  return isAddress ? riskOfLink(text) : undefined;
}

export function judgeLink(address: string): Verdict {
  const { protocol = ':', host = '' } = urlOf(address) ?? {};
  // The rest of an address may hold a token, so only the prompt shows it.
  const deed = `open ${/^https?:$/.test(protocol) ? inertLine(host, 80) : `a link of the kind "${inertLine(protocol, 30)}"`}`;
  const reason = riskOfLink(address);
  return reason ? { decision: 'ask', ...reason, deed, detail: address } : { decision: 'allow', deed };
}
