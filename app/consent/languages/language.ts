import type { Risk } from '../verdict.ts';

/**
 * What the gate knows of one language. Each list is phrases with commas between them; case, accents and punctuation
 * do not matter. A closing `*` stands for the rest of a word. A closing `!` makes a phrase count only as a whole label, and a
 * closing `?` marks a command that is also a noun.
 */
export interface Language {
  /** Where the verb stands in a command. */
  verbAt: 'start' | 'end' | 'either';
  commands: Partial<Record<Risk, string>>;
  /** Last words that make a command of whatever stands before them, as in "Add Ana as a friend". */
  endings?: Partial<Record<Risk, string>>;
  /** Commands whose object stands inside them, as `wordsOf` gives them: "Turn Wi-Fi off". */
  frames?: Partial<Record<Risk, RegExp>>;
  /** Words that may stand outside the verb without changing the command, such as "now" and "tap to". */
  padding?: string;
  /** Words of a question or warning, the commands aside, that tell what saying yes would do. */
  stakes?: Partial<Record<Risk, string>>;
  /** Small print by which a mere Continue commits the person. */
  commitments?: string;
  /** Words that make a label the name of a place, as in "Order history". */
  nouns?: string;
  /** Labels that say no. */
  declines?: string;
  /** The middle answer to an invitation. */
  maybes?: string;
  /** Words of a question about unsaved work, and the ways of saying no that throw it away. */
  unsaved?: string;
  discards?: string;
  /** Labels that say yes to whatever is around them. */
  affirms?: string;
  /** Labels that are harmless even beside a draft or under a risky question, or though they begin like a command. */
  harmless?: string;
  /** How a command looks whatever its verb, as `wordsOf` gives it. It counts on a screen in this language. */
  verbForm?: RegExp;
  /** Words that only lead somewhere. A button that seems to act asks unless it has one or is otherwise known. */
  leads?: string;
  /** Labels by which a bar shows itself to be one of tabs. */
  homes?: string;
  /** Commands that are harmless on a search field or among filters. */
  resets?: string;
  /** Labels that open a composer, and send once there is a draft. */
  replies?: string;
  /** The folders of a mailbox or of a phone's storage. */
  folders?: string;
  /** How a slider asks to be moved. */
  slides?: string;
  /** The verb in such a request, and its direction when that is up. */
  swipes?: string;
  upwards?: string;
  /** Buttons under a deck of cards, where a swipe in any direction reacts. */
  decks?: string;
  /** Labels that put the clipboard in a field, and the other items of a field's menu. */
  paste?: string;
  cuts?: string;
  selects?: string;
  /** What the pictures of a panel under a composer are called. */
  stickers?: string;
  /** The noun in "Enter the code", and words that make it one that is no secret. */
  codes?: string;
  openCodes?: string;
  /** How a screen reader spells out a keypad's keys. */
  digits?: string;
  /** Opening words that outweigh a closing verb, as in "Don't add as a friend". */
  negations?: string;
  /** Buttons that stand first in a row, which OCR may run into the next one. */
  firstButtons?: string;
  /** Words by which a wide button under a sum goes back to the form, and does not pay. */
  edits?: string;
  /** Words that start a call where they stand beside each other or Message, as on a contact's card. */
  callModes?: string;
  /** Labels that only take note of a message, and those that go back from a checkout to one of its choices. */
  acknowledges?: string;
  amends?: string;
  /** What stands before the colon of a message's addressees. */
  recipients?: string;
  /** The noun in "Signal call". */
  callNouns?: string;
  /** The captions of the numbers on a contact's card. */
  numberKinds?: string;
  /** Tabs by which an iPhone's Phone app is known, and its page where a tap on a name calls. */
  dialerTabs?: string;
  favourites?: string;
  /** Titles of a page of past calls, and how its rows tell which way each went. */
  callLogs?: string;
  callMarks?: string;
  /** Nouns by which a screen reader names one reaction, or one of a rating's stars. */
  reactions?: string;
  stars?: string;
  /** What the description of an icon counts, as in "25 likes", where a tap adds one more. */
  tallies?: Partial<Record<Risk, string>>;
  /** What a Follow button says once it is on, when a tap undoes it. As a tab or a count it is harmless. */
  followed?: string;
  /** Labels by which a sheet shows that its apps and people are where something is shared to. */
  shareSheets?: string;
  /** Titles of screens whose controls are settings, and of those whose controls only narrow a list. */
  settings?: string;
  filters?: string;
  /** Rows of Android's settings that are switches, for when the switch itself cannot be seen. */
  switches?: string;
  /** Verbs with which such a row begins, and which mean a switch only in a settings screen. */
  adjusts?: string;
  /** Titles of settings pages whose rows are options, and words of the rows there that only lead to another page. */
  pickers?: string;
  subpages?: string;
  /** Values that take effect when tapped in a settings screen. */
  choices?: string;
  /** What stands by the sum or the means of payment on a last page before paying. */
  checkout?: string;
  /** Small print by which a page pays though it shows no sum. */
  billing?: string;
  /** Times that are words, as in a list of conversations. */
  days?: string;
  /** The names and placeholders of fields, by kind. */
  fields?: { search: string; message: string; note: string; plain: string; secret: string };
  /** Verbs that ask for a value, and words by which a mention of a password is no request for it. */
  enter?: string;
  notSecret?: string;
  /** Words by which a code is still to be sent, so that the page asks for a phone number instead. */
  promises?: string;
  /** Everyday words, with spaces between them, by which a screen shows itself to be in this language. */
  common?: string;
}
