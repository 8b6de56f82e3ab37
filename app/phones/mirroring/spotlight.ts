import { HarnessError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import { sleep } from '../../common/time.ts';
import { fold, matcher, quoted } from '../../screen/match.ts';
import { centreOf, type Element, type Point } from '../../screen/model.ts';
import type { Screen } from '../../screen/screen.ts';
import { ICON_ABOVE_LABEL } from '../../screen/targets.ts';
import { mirror } from './mirror.ts';
import type { Keyboard } from './typing.ts';

const REACTION_MS = 1500;
const READ_TRIES = 3;
const READ_GAP_MS = 500;

/** Spotlight completes the query with what Return would do, as in "Notes — Open". */
const COMPLETION = /^(.+?)\s*[-–—]\s*([^-–—]+)$/;
const OPEN =
  /^(open|öffnen|ouvrir|abrir|apri|öppna|åpne|åbn|avaa|otwórz|otevřít|открыть|відкрити|aç|buka|mở|เปิด|खोलें|فتح|פתח|打开|打開|開く|열기)/;
const ONLY_SEARCHES = /^search (the )?(web|app store)/;

/** The magnifying glass and the caret are read as stray characters at either end of the field. */
function spells(label: string, name: string): boolean {
  const is = matcher(name, true);
  const trimmed = [label, label.replace(/^[Qq\W]\s+/, '')];
  return trimmed.some((text) => is(text, 'pixels') || is(text.replace(/\s*[|Il[\]]$/, ''), 'pixels'));
}

/** Whether Return would open the app of exactly this name, which is the one that the gate has judged. */
export function topHit(labels: string[], name: string): { opens: boolean; offer?: string } {
  const completions = labels.flatMap((label) => {
    const [, title, action] = COMPLETION.exec(label) ?? [];
    if (!title || !action || spells(label, name) || !fold(title).includes(fold(name))) return [];
    return [{ opens: spells(title, name) && OPEN.test(fold(action)), offer: label }];
  });
  const completion = completions.find(({ opens }) => opens) ?? completions[0];
  if (completion) return completion;
  // With no completion to read, the name must stand as a result as well as in the field.
  const listed = labels.filter((label) => spells(label, name)).length > 1;
  return { opens: listed && !labels.some((label) => ONLY_SEARCHES.test(fold(label))) };
}

/** The icon of an app's tile. Tiles stand side by side; a name alone on its line is a row, with another row above it. */
function tileOf(elements: Element[], name: string): Point | undefined {
  const beside = (a: Element, b: Element) => a !== b && Math.abs(a.rect.top - b.rect.top) < 4 && b.text.length > 2;
  const label = elements.find((item) => spells(item.text, name) && elements.some((other) => beside(item, other)));
  return label && { x: centreOf(label.rect).x, y: centreOf(label.rect).y - ICON_ABOVE_LABEL };
}

/** Opens an app by shortcuts, which unlike menu titles are the same in every language. */
export async function launchBySpotlight(
  services: Services,
  phone: { screen: Screen; keys: Keyboard; tap(at: Point): Promise<void> },
  name: string,
  signal: AbortSignal,
): Promise<void> {
  const window = services.use(mirror);
  const { keys } = phone;
  const changes = async (input: () => Promise<void>) => {
    const before = await window.glance();
    await input();
    const change = await window.changeFrom(before, REACTION_MS, signal);
    await phone.screen.settle({ signal, timeoutMs: REACTION_MS });
    return change !== undefined;
  };
  const read = async (): Promise<Element[]> => (await phone.screen.read({ signal })).elements;

  // Command-3 closes a Spotlight that is open, and if it were lost the name would go into the app in front.
  await keys.press(['cmd+1'], signal);
  phone.screen.touched();
  await phone.screen.settle({ signal, timeoutMs: REACTION_MS });
  if (!(await changes(() => keys.press(['cmd+3'], signal)))) {
    throw new HarnessError('PhoneError', 'Spotlight did not open on the iPhone. Run `phone-harness doctor ios`.');
  }
  const typed = await changes(async () => {
    await keys.press(['cmd+a'], signal);
    await keys.type({ text: name, delayMs: 0, keystrokes: true }, signal);
  });

  let hit = topHit([], name);
  for (let tries = 0; !hit.opens && tries < READ_TRIES; tries++) {
    if (tries > 0) await sleep(READ_GAP_MS, signal);
    const elements = await read();
    // Spotlight can come up holding its last query and deaf to keys. Its tiles still take taps.
    const tile = typed ? undefined : tileOf(elements, name);
    if (tile) return phone.tap(tile);
    hit = topHit(
      elements.map(({ text }) => text),
      name,
    );
  }
  await keys.press([hit.opens ? 'enter' : 'cmd+1'], signal);
  if (hit.opens) return;
  const offer = hit.offer ? `Spotlight offers ${quoted(hit.offer)}` : 'Spotlight shows none';
  const next = typed ? 'Give the name exactly as it is under the icon.' : 'It took no keys; reopen iPhone Mirroring.';
  throw new HarnessError('ElementNotFoundError', `no installed app matches ${quoted(name)}; ${offer}. ${next}`);
}
