import { Ban, Check, Hand, type LucideIcon, MousePointerClick, ShieldQuestion, TriangleAlert, X } from 'lucide-react';
import { useEffect, useId, useRef, useState } from 'react';
import type { ActivityEntry } from '../../app/consent/activity.ts';
import { outcomeLabel } from '../../app/consent/outcomes.ts';
import { useQuery } from '../bridge/hooks.ts';
import { useJpegUrl } from '../design/browser-state.ts';
import { Button } from '../design/controls.tsx';
import { Badge, RowText, Tile, type Tone } from '../design/layout.tsx';
import { Modal } from '../design/modal.tsx';
import { Foreign } from '../design/text.tsx';

interface Outcome {
  icon: LucideIcon;
  tone: Tone;
}

const yes: Outcome = { icon: Check, tone: 'good' };
const no: Outcome = { icon: X, tone: 'bad' };
const lapsed: Outcome = { icon: X, tone: 'warn' };

const ANSWERS: Record<NonNullable<ActivityEntry['answer']>, Outcome> = {
  once: yes,
  grant: yes,
  'standing-grant': yes,
  'policy-file': yes,
  deny: no,
  expired: lapsed,
  'nobody-attached': lapsed,
  'needs-consent': lapsed,
  'screen-changed': lapsed,
  withdrawn: lapsed,
};

const VERDICTS: Record<ActivityEntry['verdict'], Outcome> = {
  allow: { icon: MousePointerClick, tone: 'neutral' },
  ask: { icon: ShieldQuestion, tone: 'warn' },
  refuse: { icon: Ban, tone: 'bad' },
  owner: { icon: Hand, tone: 'accent' },
};

function outcomeOf({ failed, answer, verdict }: ActivityEntry): Outcome {
  if (failed) return { icon: TriangleAlert, tone: 'warn' };
  return answer ? ANSWERS[answer] : VERDICTS[verdict];
}

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });

/** Opens to full size. Its picture is fetched only once its row has been scrolled to. */
function Thumbnail({ entry, outcome }: { entry: ActivityEntry; outcome: Outcome }) {
  const url = useJpegUrl(useQuery('activity.thumbnail', { id: entry.id }).result);
  const [open, setOpen] = useState(false);
  const id = useId();
  if (!url) return <Tile icon={outcome.icon} tone={outcome.tone} />;
  return (
    <>
      <button
        type="button"
        className="thumbnail"
        aria-label="Show the screen at this step"
        onClick={() => setOpen(true)}
      >
        <img src={url} alt="" />
      </button>
      {open && (
        <Modal labelledBy={id} onEscape={() => setOpen(false)}>
          <div className="stack">
            <h2 id={id}>
              <Foreign>{entry.summary}</Foreign>
            </h2>
            <img className="enlarged" src={url} alt="The phone’s screen at this step" />
            <Button onPress={() => setOpen(false)}>Close</Button>
          </div>
        </Modal>
      )}
    </>
  );
}

/** One line of the log. `brief` leaves out what the live view already shows. */
export function EntryRow({ entry, brief }: { entry: ActivityEntry; brief?: boolean }) {
  const row = useRef<HTMLLIElement>(null);
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => changes.some((one) => one.isIntersecting) && setSeen(true));
    if (row.current) observer.observe(row.current);
    return () => observer.disconnect();
  }, []);

  const outcome = outcomeOf(entry);
  const who = entry.verdict === 'owner' ? 'You' : entry.agent?.name;
  const context = brief ? [entry.agent?.step] : [who, entry.phone?.label, entry.agent?.task];
  const label = outcomeLabel(entry);
  const badge = label && <Badge tone={outcome.tone}>{label}</Badge>;
  return (
    <li ref={row} className="row entry">
      {seen && entry.thumbnail ? (
        <Thumbnail entry={entry} outcome={outcome} />
      ) : (
        <Tile icon={outcome.icon} tone={outcome.tone} />
      )}
      <RowText
        title={<Foreign>{entry.summary}</Foreign>}
        detail={
          <>
            <span className={brief ? 'one-line' : undefined}>
              {brief && badge}
              <Foreign>{[clock.format(entry.at), ...context].filter(Boolean).join(' · ')}</Foreign>
            </span>
            {entry.remark && (
              <span className="remark">
                <Foreign>{entry.remark}</Foreign>
              </span>
            )}
          </>
        }
      />
      {!brief && badge}
    </li>
  );
}
