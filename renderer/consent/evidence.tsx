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
        {draft && (
          <Fact name="Typed on the phone" className="draft">
            {draft}
          </Fact>
        )}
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
