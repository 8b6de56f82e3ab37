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

interface Described {
  /** What the action does, to follow "wants to": `tap "Send"`. It never holds typed text. */
  deed: string;
  target?: Rect;
}

export interface Allow extends Described {
  decision: 'allow';
}

export interface Ask extends Described {
  decision: 'ask';
  risk: Risk;
  /** Why, where the deed does not say: `which has no label`. */
  because?: string;
  draft?: string;
  price?: string;
  /** The screen's title, which in a conversation is the recipient. */
  heading?: string;
  /** The question of the dialog, or the text of the row, that the target belongs to. */
  subject?: string;
  /** A command or an address, in full. */
  detail?: string;
}

export interface Refuse extends Described {
  decision: 'refuse';
  /** The cause and the next step, for the agent. */
  because: string;
}

export type Verdict = Allow | Ask | Refuse;
