import { useEffect, useRef, useState } from 'react';
import type { Agent } from '../../app/common/agent.ts';
import type { Prompt } from '../../app/consent/prompts.ts';
import { useJpegUrl } from '../design/browser-state.ts';
import { Foreign } from '../design/text.tsx';
import { shaped, styleOver } from '../live/geometry.ts';

/** Shrinks the picture to the room that a long sentence leaves it, so that the ring shows without scrolling. */
function useRoom() {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const picture = ref.current;
    const body = picture?.closest('.prompt-body');
    if (!picture || !body) return;
    const observer = new ResizeObserver(() => {
      const room = body.getBoundingClientRect().bottom - picture.getBoundingClientRect().top - body.scrollTop;
      requestAnimationFrame(() => picture.style.setProperty('--room', `${Math.round(room)}px`));
    });
    observer.observe(body);
    return () => observer.disconnect();
  }, []);
  return ref;
}

function Screenshot({ picture }: { picture: NonNullable<Prompt['picture']> }) {
  // Each change to the queue brings a new copy of the same bytes.
  const [jpeg] = useState(picture.jpeg);
  const { bounds, ring } = picture;
  return (
    <div ref={useRoom()} className="prompt-picture" style={shaped(bounds.w / bounds.h)}>
      <img src={useJpegUrl(jpeg)} alt={ring ? 'The phone’s screen, with the target ringed' : 'The phone’s screen'} />
      {ring && <span className="ring" style={styleOver(ring, bounds)} />}
    </div>
  );
}

/** What an agent says that it is doing, set apart from what Phone Harness has read for itself. */
function Claim({ agent }: { agent: Pick<Agent, 'task' | 'step'> }) {
  if (!agent.task && !agent.step) return null;
  return (
    <figure className="claim">
      <figcaption>What the agent claims</figcaption>
      <blockquote>
        <p>
          <Foreign>{agent.task}</Foreign>
        </p>
        <p className="muted">
          <Foreign>{agent.step}</Foreign>
        </p>
      </blockquote>
    </figure>
  );
}

function Fact({ name, className, children }: { name: string; className: string; children: string }) {
  return (
    <figure>
      <figcaption>{name}</figcaption>
      <p className={className}>
        <Foreign>{children}</Foreign>
      </p>
    </figure>
  );
}

/** The text may be in the field already, or be typed by the very action that is asked about. */
const DRAFT_NAMES: Partial<Record<Prompt['kind'], string>> = {
  send: 'Text to be sent',
  overwrite: 'Text to be erased',
};
const LONG_DRAFT = { chars: 160, lines: 6 };
const ENDING_CHARS = 60;

/** A long one scrolls in a box of its own and has its ending repeated, so that padding hides nothing. */
function Draft({ kind, text }: { kind: Prompt['kind']; text: string }) {
  const name = DRAFT_NAMES[kind] ?? 'Text that goes with it';
  const chars = [...text];
  if (chars.length <= LONG_DRAFT.chars && text.split('\n').length <= LONG_DRAFT.lines) {
    return (
      <Fact name={name} className="draft">
        {text}
      </Fact>
    );
  }
  const ending = [...text.replace(/\s+/g, ' ').trim()].slice(-ENDING_CHARS).join('');
  return (
    <>
      <figure>
        <figcaption>
          {name}: {chars.length.toLocaleString('en')} characters
        </figcaption>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
        <p className="draft long" tabIndex={0}>
          <Foreign>{text}</Foreign>
        </p>
      </figure>
      <Fact name="It ends" className="draft">
        {`…${ending}`}
      </Fact>
    </>
  );
}

/** All that the person has to go on. Nothing in it is cut short. */
export function Evidence({ prompt }: { prompt: Prompt }) {
  const { picture, draft, price, detail, agent } = prompt;
  const lines = detail?.trimEnd().split('\n').length ?? 0;
  return (
    <div className="evidence">
      {picture && <Screenshot picture={picture} />}
      <div className="stack">
        {price && (
          <Fact name="Price on the screen" className="price">
            {price}
          </Fact>
        )}
        {draft && <Draft kind={prompt.kind} text={draft} />}
        {detail && (
          <Fact
            name={lines > 1 ? `All ${lines} lines` : 'Details'}
            className={['script', 'shell', 'link'].includes(prompt.kind) ? 'code mono' : 'code'}
          >
            {detail}
          </Fact>
        )}
        {agent && <Claim agent={agent} />}
      </div>
    </div>
  );
}
