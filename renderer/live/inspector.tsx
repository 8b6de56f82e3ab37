import { type PointerEvent, useState } from 'react';
import { inertLine } from '../../app/common/inert.ts';
import type { Inspected } from '../../app/host/live/inspect.ts';
import { areaOf, centreOf, contains, labelOf } from '../../app/screen/model.ts';
import { Button, CopyButton, SearchField } from '../design/controls.tsx';
import { Problem, Waiting } from '../design/layout.tsx';
import { Foreign } from '../design/text.tsx';
import { pointUnder, styleOver } from './geometry.ts';
import type { OwnerInput } from './owner-input.ts';
import type { Elements } from './use-elements.ts';

const MAX_LISTED = 200;

const roleOf = (item: Inspected) =>
  item.source === 'pixels' ? 'Text read from the picture' : item.className.replace(/^.*\.|^XCUIElementType/, '');
const nameOf = (item: Inspected) =>
  inertLine(labelOf(item) || item.hint || item.id.replace(/^.*\//, ''), 120) || 'No label';
const keyOf = (item: Inspected) => JSON.stringify([item.rect, item.className, labelOf(item), item.parent]);

type Inspection = ReturnType<typeof useInspection>;

/** The element under the pointer, or else the one that was chosen. Each counts only while it is on the screen. */
export function useInspection({ reading, problem }: Elements) {
  const [hovered, setHovered] = useState<string>();
  const [chosen, setChosen] = useState<string>();
  const find = (key?: string) => (key ? reading?.elements.find((item) => keyOf(item) === key) : undefined);
  return {
    reading,
    problem,
    current: find(hovered) ?? find(chosen),
    isChosen: (item: Inspected) => keyOf(item) === chosen,
    hover: (item?: Inspected) => setHovered(item && keyOf(item)),
    choose: (item?: Inspected) => setChosen(item && keyOf(item)),
  };
}

/** Lies over the picture in place of the touchpad, so that a click chooses and does not tap. */
export function InspectPad({ inspection }: { inspection: Inspection }) {
  const { reading, current } = inspection;
  if (!reading) return null;
  const under = (event: PointerEvent) => {
    const point = pointUnder(event, event.currentTarget.getBoundingClientRect(), reading.bounds);
    const hits = reading.elements.filter((item) => contains(item.rect, point));
    return hits.sort((a, b) => areaOf(b.rect) - areaOf(a.rect)).at(-1);
  };
  return (
    <div
      className="inspect-pad"
      onPointerMove={(event) => inspection.hover(under(event))}
      onPointerLeave={() => inspection.hover()}
      onPointerDown={(event) => inspection.choose(under(event))}
    >
      {current && <span className="box current" style={styleOver(current.rect, reading.bounds)} />}
    </div>
  );
}

function Details({ item, input }: { item: Inspected; input: OwnerInput }) {
  const calls = { TypeScript: item.typescript, Python: item.python };
  return (
    <>
      <div className="details-head">
        <span className="grow">
          <strong className="one-line">
            <Foreign>{nameOf(item)}</Foreign>
          </strong>
          <span className="one-line muted small">
            <Foreign>{[roleOf(item), item.id].filter(Boolean).join(' · ')}</Foreign>
          </span>
        </span>
        <Button onPress={() => input.send({ type: 'tap', ...centreOf(item.rect) })}>Tap it</Button>
      </div>
      {Object.entries(calls).map(([language, call]) => (
        <div key={language} className="call" title={`${language}: ${call}`}>
          <span className="grow one-line mono">{call}</span>
          <CopyButton text={call} label={`Copy the ${language} call`} />
        </div>
      ))}
    </>
  );
}

export function Inspector({ inspection, input }: { inspection: Inspection; input: OwnerInput }) {
  const [search, setSearch] = useState('');
  const { reading, problem, current } = inspection;
  const words = search.trim().toLowerCase();
  const found = reading?.elements.filter(({ text, desc, hint, id }) =>
    [text, desc, hint, id].some((part) => part.toLowerCase().includes(words)),
  );
  return (
    <>
      <SearchField label="Search the screen" value={search} onChange={setSearch} />
      <Problem>{problem}</Problem>
      <div className="card side-list">
        {!found && !problem && <Waiting>Reading the screen</Waiting>}
        {found?.length === 0 && <p className="row muted">Nothing on the screen matches.</p>}
        {found?.slice(0, MAX_LISTED).map((item, index) => (
          <button
            // biome-ignore lint/suspicious/noArrayIndexKey: the focus should stay in place when the screen changes.
            key={index}
            type="button"
            className="found"
            aria-pressed={inspection.isChosen(item)}
            onClick={() => inspection.choose(item)}
            onPointerEnter={() => inspection.hover(item)}
            onPointerLeave={() => inspection.hover()}
          >
            <span className="grow one-line">
              <Foreign>{nameOf(item)}</Foreign>
            </span>
            <span className="one-line muted small">
              <Foreign>{item.source === 'pixels' ? 'OCR' : roleOf(item)}</Foreign>
            </span>
          </button>
        ))}
      </div>
      <section className="card details" aria-label="Element">
        {current ? (
          <Details item={current} input={input} />
        ) : (
          <p className="muted">Point at the phone, or choose from the list, to get the call that taps it.</p>
        )}
      </section>
    </>
  );
}
