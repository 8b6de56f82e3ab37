import type { Rect } from '../screen/model.ts';

/** Each kind of action that needs consent, and what it is called in a grant or a prompt. */
export const riskNames = {
  send: 'sending and posting',
  call: 'calling',
  react: 'following and reacting',
  share: 'sharing',
  pay: 'paying and ordering',
  delete: 'deleting',
  leave: 'leaving, blocking and signing out',
  install: 'installing',
  permission: 'granting access',
  setting: 'changing settings',
  confirm: 'confirming',
  overwrite: 'erasing typed text',
  clipboard: 'reading the clipboard',
  link: 'opening app links',
  shell: 'shell commands',
  unknown: 'unidentified controls',
} as const;

export type Risk = keyof typeof riskNames;
export const risks = Object.keys(riskNames) as [Risk, ...Risk[]];

/** No standing grant covers paying or deleting, nor anything vague enough to be one of them. Gravest first. */
const UNGRANTABLE: Risk[] = ['pay', 'delete', 'leave', 'overwrite', 'shell', 'link', 'unknown'];

export const grantable = (risk: Risk) => risk !== 'confirm' && !UNGRANTABLE.includes(risk);

const BY_GRAVITY = [...UNGRANTABLE, ...risks];

export function gravest(found: (Risk | undefined)[]): Risk | undefined {
  return BY_GRAVITY.find((risk) => found.includes(risk));
}

/** What the screen told of an action, which the gate remembers for the agent's next ones. */
export interface Aim {
  /** The target's own words. */
  label?: string;
  onField?: boolean;
  /** It selects text by a field's menu. */
  selects?: boolean;
  /** Whether the page asked for a secret, where only OCR could tell. */
  amidSecret?: boolean;
  /** What a tap on a key of the keyboard comes to as a `text` action. */
  types?: string;
  /** The focused field and all that it holds, where the agent typed that. */
  own?: { field: string; text: string };
}

interface Described extends Aim {
  /** What the action does, as in `tap "Send"`. It never holds typed text. */
  deed: string;
  target?: Rect;
  /** The tree does not settle what the target is, so its picture might tell more. */
  blind?: boolean;
}

export interface Allow extends Described {
  decision: 'allow';
}

export interface Ask extends Described {
  decision: 'ask';
  risk: Risk;
  /** Other kinds that the action may also be, as in a shell line or a double tap. Each needs its own leave. */
  also?: Risk[];
  /** Why, where the deed does not say: `it has no label`. */
  because?: string;
  /** Nothing names its effect: its wording or its place only suggests one. */
  guessed?: boolean;
  draft?: string;
  /** What a switch will be after the tap. */
  turns?: 'on' | 'off';
  price?: string;
  /** The screen's title, which in a conversation is the recipient. */
  heading?: string;
  /** The question that the target answers. */
  question?: string;
  /** What else on the screen the approval rests on, such as the target's row. */
  facts?: string[];
  /** A command or an address, in full. */
  detail?: string;
}

export interface Refuse extends Described {
  decision: 'refuse';
  /** The cause and the next step, for the agent. */
  because: string;
}

export type Verdict = Allow | Ask | Refuse;
