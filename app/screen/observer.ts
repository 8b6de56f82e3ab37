import { randomInt } from 'node:crypto';
import type { CallContext } from '../calls/call.ts';
import { HarnessError } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import { shareIn } from './geometry.ts';
import type { Mark } from './images.ts';
import { layoutOf } from './layout.ts';
import { matcher, notFound, quoted } from './match.ts';
import type { Element, Point, Reading } from './model.ts';
import type { Screen } from './screen.ts';
import { findSoon, hidden } from './targets.ts';
import { type Numbered, View } from './view.ts';

type Context = Pick<CallContext, 'phone' | 'signal' | 'services' | 'caller'>;

interface Observation {
  generation: number;
  /** A heading, a line for each entry, and a count of what did not fit. */
  text: string;
  /** The same without the generation, the app and the size, for a reply that has them as fields. */
  body: string;
  /** All the entries on the screen, and how many of them are still to be paged through. */
  count: number;
  omitted: number;
  pages: number;
  reading: Reading;
  /** For `scaledImage`. */
  marks: Mark[];
}

export interface Target {
  /** Pass it to `act`. */
  reading: Reading;
  element: Element;
  point: Point;
  /** Such as `Button "Send"`. */
  description: string;
}

interface Latest {
  generation: number;
  view: View;
  /** The newest reading's own, which `view` has been found to describe. */
  elements: Element[];
  /** Who was last told of it, and which entries they have been shown. */
  agent: string;
  known: Set<number>;
}

const MAX_CANDIDATES = 10;

/** Each phone's latest observation, which outlives the command that made it. */
const observations = () => new WeakMap<Screen, Latest>();

function advance({ services, caller }: Context, screen: Screen, reading: Reading, keepNumbers: boolean) {
  const before = services.use(observations).get(screen);
  const agent = caller.agent.identity;
  const told = before?.agent === agent ? before : undefined;
  const unchanged = before?.elements === reading.elements;
  const view = unchanged ? before.view : new View(reading, keepNumbers ? told?.view : undefined);
  // A random start keeps a number from before a restart, or from another phone, from passing as current.
  const kept =
    before && (unchanged || before.view.sameAs(view))
      ? { ...before, agent, known: told?.known ?? new Set<number>() }
      : { generation: (before?.generation ?? randomInt(900)) + 1, view, agent, known: new Set<number>() };
  const latest = { ...kept, elements: reading.elements };
  services.use(observations).set(screen, latest);
  return { latest, told };
}

/**
 * The numbered view of the screen, a page of at most 600 tokens at a time. With `changesOnly`, for use after an action,
 * it is what differs from this agent's last observation, in at most 200. `whole` leaves long labels uncut.
 */
export async function observe(
  context: Context,
  { page = 1, changesOnly = false, whole = false } = {},
): Promise<Observation> {
  const { screen } = await context.phone();
  const reading = await screen.read({ signal: context.signal, glance: true });
  const { latest, told } = advance(context, screen, reading, changesOnly || page > 1);
  const { generation, view } = latest;
  const { indexes, notes, lines, ...counts } = changesOnly
    ? view.changes(told?.view, told?.known ?? new Set())
    : view.page(page, whole);
  if (told && view !== told.view && view.continues) {
    const before = new Map(told.view.entries.map(({ index, line }) => [index, line]));
    for (const { index, line } of view.entries)
      if (told.known.has(index) && before.get(index) === line) indexes.push(index);
  }
  for (const index of indexes) latest.known.add(index);
  const marks = view.entries
    .filter(({ role }) => role !== 'List')
    .map(({ index, target }) => ({ index, rect: target.shown }));
  const heading = [
    `generation ${generation}`,
    reading.app && inertLine(reading.app, 80),
    `${reading.bounds.w}x${reading.bounds.h}`,
  ];
  const join = (first: (string | null)[]) => [first.filter(Boolean).join(', '), ...lines].filter(Boolean).join('\n');
  return {
    ...counts,
    text: join([...heading, ...notes]),
    body: join(notes),
    generation,
    count: view.entries.length,
    reading,
    marks,
  };
}

function targetOf(reading: Reading, entry: Numbered): Target {
  const point = layoutOf(reading).aim(entry.target);
  if (!point) throw hidden(entry.labels[0] ?? entry.line);
  return { reading, element: entry.target.element, point, description: entry.line };
}

/** The element that has this number in the observation of that generation, if the screen still agrees with it. */
export async function resolveIndex(context: Context, index: number, generation?: number | null): Promise<Target> {
  if (generation === undefined || generation === null) {
    const message = 'An index needs the generation of the observation that it came from. Observe, then pass both.';
    throw new HarnessError('MissingObservationGeneration', message);
  }
  const { screen } = await context.phone();
  const latest = context.services.use(observations).get(screen);
  const stale = (current: number | null) =>
    new HarnessError('StaleObservationError', `The screen has changed since generation ${generation}. Observe again.`, {
      expected_generation: generation,
      current_generation: current,
    });
  if (latest?.generation !== generation) throw stale(latest?.generation ?? null);
  const entry = latest.view.entries.find((candidate) => candidate.index === index);
  if (!entry) {
    const message = `Generation ${generation} has no element ${index}. Use a number that its observation shows.`;
    throw new HarnessError('ElementNotFoundError', message);
  }
  const reading = await screen.read({ signal: context.signal });
  const now = latest.view.reading.elements === reading.elements ? entry : latest.view.follow(entry, new View(reading));
  if (now) return targetOf(reading, now);
  // The number in the error belongs to no view, so that an agent cannot retry with it unseen.
  throw stale(generation + 1);
}

function bestMatches(entries: Numbered[], text: string): Numbered[] {
  const [whole, part] = [matcher(text.trim(), true), matcher(text.trim(), false)];
  const tests: ((entry: Numbered) => boolean)[] = [
    ({ labels, target }) => labels.some((label) => whole(label, target.element.source)),
    ({ target: { element } }) => whole(element.id) || whole(element.id.replace(/^.*:id\//, '')),
    ({ labels }) => labels.some((label) => part(label)),
  ];
  const matches = tests.map((test) => entries.filter(test)).find((found) => found.length > 0) ?? [];
  const controls = matches.filter(({ role }) => !['', 'List', 'OCR'].includes(role));
  return controls.length ? controls : matches;
}

/** The one element that `text` names. A whole label beats an id, an id beats a part, and a control beats plain text. */
export async function resolveText(context: Context, text: string): Promise<Target> {
  if (!text.trim()) throw new HarnessError('BadArgument', 'The text to find is empty. Give a label from the screen.');
  const { screen } = await context.phone();
  const { reading, matches } = await findSoon(screen, context.signal, (now) =>
    bestMatches(new View(now).entries, text),
  );
  const [first] = matches;
  if (!first)
    throw notFound(
      'element',
      text,
      new View(reading).entries.flatMap(({ labels }) => labels),
    );
  if (matches.every(({ target }) => shareIn(target.shown, first.target.shown) > 0.9)) return targetOf(reading, first);
  const { generation, view } = advance(context, screen, reading, true).latest;
  const candidates = bestMatches(view.entries, text)
    .slice(0, MAX_CANDIDATES)
    .map(({ index, line }) => `[${index}] ${line}`);
  const message = `${matches.length} elements match ${quoted(text)}. Pass one's index with generation ${generation}: ${candidates.join('; ')}`;
  throw new HarnessError('AmbiguousTargetError', message, { candidates, observation_generation: generation });
}
