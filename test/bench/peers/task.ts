import { contactNames } from '../../../app/phones/demo/apps/contacts.ts';
import type { DemoDevice } from '../../../app/phones/demo/device.ts';

const CONTACTS = { label: 'Contacts', id: 'com.android.contacts' };
const MESSAGES = { label: 'Messages', id: 'com.google.android.apps.messaging' };
/** The list's first screen ends before these. */
const HIDDEN_ROWS = contactNames.slice(12);
const MAX_READS = 20;

/** A tool as an agent uses it. Each method is one call, and gives what the agent gets to read. */
export interface Driver {
  open(app: typeof CONTACTS): Promise<string>;
  read(): Promise<string>;
  scroll(): Promise<string>;
  /** `seen` is the reply in which the agent found the label. */
  tap(label: string, seen: string): Promise<string>;
  type(text: string): Promise<string>;
}

/** The ten steps, one call at a time. The agent reads the screen only when the last reply does not show what it needs. */
export async function stepByStep(tool: Driver): Promise<void> {
  let seen = '';
  const see = async (...anyOf: string[]) => {
    for (let reads = 0; !anyOf.some((text) => seen.includes(text)); reads++) {
      if (reads === MAX_READS) throw new Error(`"${anyOf[0]}" never showed in:\n${seen}`);
      seen = await tool.read();
    }
  };
  const tap = async (label: string) => {
    await see(`"${label}`);
    seen = await tool.tap(label, seen);
  };
  seen = await tool.open(MESSAGES);
  await tap('Sam Rivera');
  await see('harbour today');
  seen = await tool.open(CONTACTS);
  seen = await tool.scroll();
  await see(...HIDDEN_ROWS);
  await tap('Search');
  seen = await tool.type('sam river');
  await tap('Sam Rivera');
  await see('sam.rivera@example.com');
}

/** The same ten steps, for the two tools that run Python. */
export const SCRIPT = `# task: look up Sam's email address
open_app("Messages")
tap_text("Sam Rivera")
print(wait_for_text("harbour today")["text"])
open_app("Contacts")
scroll("down")
print([box["text"] for box in screen()])
tap_text("Search")
type_text("sam river")
tap_text("Sam Rivera")
print(wait_for_text("sam.rivera@example.com")["text"])
`;

/** Judges a run by the phone, not by what the tool said. */
export function checkDone(device: DemoDevice): void {
  const taps = device.log.flatMap((record) => (record.type === 'tap' ? [record.target] : []));
  const scrolled = device.log.some(({ type }) => type === 'swipe');
  const arrived = device.elements().some(({ text }) => text === 'sam.rivera@example.com');
  if (taps.length !== 3 || !scrolled || !arrived)
    throw new Error(`The task was not done: ${JSON.stringify(device.log)}`);
}
