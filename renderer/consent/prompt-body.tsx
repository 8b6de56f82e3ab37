import { ChevronDown } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';

/** The body's own padding, under which nothing is hidden. */
const SLACK_PX = 18;

/** The part of a prompt that scrolls. It says so while some of it is out of sight below. */
export function PromptBody({ children }: { children: ReactNode }) {
  const ref = useRef<HTMLElement>(null);
  const [more, setMore] = useState(false);
  useEffect(() => {
    const body = ref.current;
    if (!body) return;
    const measure = () => setMore(body.scrollHeight - body.scrollTop - body.clientHeight > SLACK_PX);
    const observer = new ResizeObserver(measure);
    for (const box of [body, ...body.children]) observer.observe(box);
    body.addEventListener('scroll', measure);
    return () => {
      observer.disconnect();
      body.removeEventListener('scroll', measure);
    };
  }, []);
  const scrollOn = () => ref.current?.scrollBy({ top: ref.current.clientHeight * 0.8 });
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <section ref={ref} className="prompt-body stack" tabIndex={0} aria-label="What is asked">
        {children}
      </section>
      <div className="prompt-more">
        {more && (
          <button type="button" onClick={scrollOn}>
            <ChevronDown size={14} /> More to read
          </button>
        )}
      </div>
    </>
  );
}
