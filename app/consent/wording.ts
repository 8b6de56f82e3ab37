import { inertLine } from '../common/inert.ts';
import { timeless } from './judge/labels.ts';
import { type Ask, riskNames, type Verdict } from './verdict.ts';

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** As in `tap "Send" in Messages`. */
export function deedIn({ deed }: Verdict, appName: string | undefined): string {
  return appName ? `${deed} in ${inertLine(appName, 60)}` : deed;
}

/** The prompt's one sentence: what, in which app, with the draft or price. */
export function sentenceOf(ask: Ask, appName: string | undefined): string {
  const { heading, question, price, draft, because, risk, label } = ask;
  const titled = heading && ![appName, question, label].includes(heading);
  const parts = [
    capitalised(deedIn(ask, appName)).replace(/^([^`"]*)"(.*)"/, '$1“$2”'),
    titled && ` (${inertLine(heading, 40)})`,
    ask.turns && `, to turn it ${ask.turns}`,
    question && `, answering “${inertLine(question, 120)}”`,
    price && `, for ${inertLine(price, 30)}`,
    draft && (risk === 'overwrite' ? ', erasing' : risk === 'send' ? ', to send' : ', with'),
    draft && ` “${inertLine(draft, 80)}”`,
    because && `; ${because}`,
  ];
  return `${parts.filter(Boolean).join('')}.`;
}

export const grantOffer = ({ risk }: Ask, appName: string) => `${riskNames[risk]} in ${inertLine(appName, 60)}`;

const steady = (text = '') =>
  timeless(text)
    .replace(/[\s|]+/g, '')
    .toLowerCase();

/** What an approval is of. Clocks and countdowns are left out, and so are the specks that OCR makes of icons. */
export function essenceOf(verdict: Verdict, app: string | undefined): string {
  if (verdict.decision !== 'ask') return JSON.stringify([verdict.decision, app, timeless(verdict.deed)]);
  const { risk, deed, draft, price, heading, question, detail, facts = [] } = verdict;
  const rest = facts.map(steady).filter((fact) => /\d|\p{L}{3}|[^ -~]/u.test(fact));
  return JSON.stringify([app, risk, draft, price, detail, verdict.turns, [deed, heading, question].map(steady), rest]);
}

/** What an approved action brings about. One draft to one person is the same by a tap, by Enter or by the shell. */
export function outcomeOf(ask: Ask, app: string | undefined): string {
  const { risk, deed, draft, price, heading, question, detail, turns } = ask;
  const means = draft ? [] : [steady(deed), detail, turns];
  return JSON.stringify([app, risk, draft?.trim(), price, steady(heading), steady(question), means]);
}
