import { inertLine } from '../../common/inert.ts';
import { findPrivate } from '../../screen/masking.ts';
import type { Risk, Verdict } from '../verdict.ts';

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

function riskOfPage(url: URL): Risk | undefined {
  // An address is the easiest way to carry something off the phone.
  const carried = [url.pathname, ...url.searchParams.values()].join(' ');
  if (url.password || findPrivate(carried, ['card', 'email']).length > 0) return 'share';
  const actions = [...url.searchParams].map(([key, value]) => (/^(action|do|op|cmd)$/.test(key) ? value : key));
  const steps = url.pathname.startsWith('/wiki/') ? [] : url.pathname.split('/');
  const words = [...steps, ...actions].map((word) => word.toLowerCase().replace(/\.(php|aspx?|html?)$/, ''));
  return WEB_RISKS.find(([pattern]) => words.some((word) => pattern.test(word)))?.[1];
}

export function judgeLink(address: string): Verdict {
  const written = /^[a-z][a-z\d+.-]*:/i.test(address.trim()) ? address : `https://${address}`;
  const url = URL.canParse(written) ? new URL(written) : undefined;
  const scheme = url?.protocol.slice(0, -1) ?? '';
  const web = /^https?$/.test(scheme);
  // The rest of an address may hold a token, so only the prompt shows it.
  const deed = `open ${web ? inertLine(url?.host ?? '', 80) : `a link of the kind "${inertLine(scheme, 30)}:"`}`;
  let risk: Risk | undefined = 'link';
  if (url && web) risk = riskOfPage(url);
  else if (SHOWS.test(scheme)) risk = undefined;
  else if (COMPOSES.test(scheme)) risk = /[?&;]body=/i.test(address) ? 'send' : undefined;
  else risk = SCHEME_RISKS.find(([pattern]) => pattern.test(scheme))?.[1] ?? risk;
  return risk ? { decision: 'ask', risk, deed, detail: address } : { decision: 'allow', deed };
}
