import { meaningOf, stakeOf } from '../consent/judge/labels.ts';
import { fold } from '../screen/match.ts';

/** Words and phrases that apps use for one thing. Each stands for the first of its group. */
const SYNONYMS = [
  'sign in|log in|login|signin|log on',
  'sign out|log out|logout|log off',
  'sign up|register|create account',
  'delete|remove|erase|trash',
  'add|new|create|compose|write|put',
  'save|keep',
  'next|continue|proceed',
  'ok|okay',
  'done|finish',
  'edit|modify|change',
  'search|find',
  'setting|preference|option',
  'cart|basket|bag|trolley',
  'checkout|check out',
  'buy|purchase',
  'shop|store',
  'message|chat|conversation',
  'contact|people',
  'photo|picture|image|gallery',
  'phone|device',
  'app|application',
  'wifi|wi fi|wlan',
  'email|e mail|mail',
  'display|screen',
  'sound|audio',
  'theme|mode',
  'airplane|aeroplane|flight',
  'info|information|detail',
  'help|support',
  'favorite|favourite|starred',
  'back|navigate up|go back',
].map((group) => group.split('|'));

const FILLER = new Set('a an the my your this our to of for now please use button btn view text'.split(' '));
/** A control that says one of these often keeps its id when it turns into its opposite. */
const TOGGLES =
  /\b(follow|like|play|pause|resume|start|stop|join|leave|subscribe|connect|mute|block|install|open|close|enable|show|hide|lock|pin|on|off|accept|allow|next|previous|un\w+|dis\w+)\b/;
const NEGATIVES = /\b(no|not|t|never|all|every\w*|delete|cancel|undo|out|sent|un\w+|dis\w+|\w+ed|\w+ing)\b/g;
const GO_AHEAD = /^(ok|done|next|submit|confirm|apply)$/;
const DISMISSALS = /^(not now|no,? thanks?( you)?|(maybe |remind me )?later|skip for now|got it)[.!]?$/;
/** Outside a dialog these may skip a song or close a document. */
const DIALOG_DISMISSALS = /^(skip|dismiss|close)$/;

/** The words that carry the meaning, in one spelling. A count in brackets is left out. */
function essence(label: string): string {
  const words = fold(label.replace(/\(\d+\+?\)/g, '').replaceAll('&', ' and '))
    .split(/[^\p{L}\p{M}\p{N}\p{S}]+/u)
    .filter((word) => word && !FILLER.has(word))
    .map((word) => word.replace(/(?<=\p{L}{2}[^s])s$/u, ''));
  let phrase = ` ${words.join(' ')} `;
  for (const [canonical, ...others] of SYNONYMS)
    for (const other of others) phrase = phrase.replaceAll(` ${other} `, ` ${canonical} `);
  return phrase.trim();
}

/**
 * Whether two labels say one thing: the same words bar synonyms and filler, or one with an "and …" or "settings" added.
 * Mere likeness is not enough, since "Sam Rivera" is very like "Sam Rivers".
 */
export function sameMeaning(a: string, b: string): boolean {
  const [shorter = '', longer = ''] = [essence(a), essence(b)].sort((x, y) => x.length - y.length);
  if (!shorter || !longer.startsWith(shorter)) return false;
  const added = longer.slice(shorter.length);
  // "Save and send" does more than "Save", and "Sam and Priya" are more than Sam.
  const topic = /^(display|sound|network|battery|app|date|security|privacy|language|storage|notification|help)$/;
  return added === '' || added === ' setting' || (added.startsWith(' and ') && topic.test(shorter));
}

/** Whether an id such as `send_button` names the very thing that its label says. */
export function idNames(id: string, label: string): boolean {
  const wordsOf = (text: string) => essence(text).split(' ').filter(Boolean);
  const ofId = wordsOf((id.split('/').at(-1) ?? '').replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
  const ofLabel = wordsOf(label);
  const within = (some: string[], all: string[]) => some.length > 0 && some.every((word) => all.includes(word));
  return within(ofId, ofLabel) || within(ofLabel, ofId);
}

/**
 * Whether a button that has kept its id still does what it did. Apps also keep the id when the button shows a new state
 * or another action, as with "Following" after "Follow", or "Notify me" after "Add to cart".
 */
export function stillDoes(before: string, after: string): boolean {
  const [old, now] = [essence(before), essence(after)];
  const numbers = (text: string) => text.match(/\d+/g)?.join() ?? '';
  const [verb = '', ...objects] = old.split(' ');
  const turned = (now.match(NEGATIVES) ?? []).some((word) => word !== verb && !objects.includes(word));
  if (turned || TOGGLES.test(old) || numbers(old) !== numbers(now)) return false;
  const [was, is] = [meaningOf(before), meaningOf(after)];
  const sameDeed = was.is === 'command' && is.is === 'command' && [is.risk, stakeOf(after)].includes(was.risk);
  return sameDeed || now.split(' ').includes(verb) || GO_AHEAD.test(now);
}

/** Whether a button only puts an interruption away. Cancel is not one: it may call off what the flow set out to do. */
export function dismisses(label: string, inDialog: boolean): boolean {
  return DISMISSALS.test(fold(label)) || (inDialog && DIALOG_DISMISSALS.test(fold(label)));
}
