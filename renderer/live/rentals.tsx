import { Cloud, CloudOff } from 'lucide-react';
import { ENDING_WARNING_MS } from '../../app/common/alerts.ts';
import type { CloudSession } from '../../app/phones/cloud/panel.ts';
import { command } from '../bridge/client.ts';
import { useTopic } from '../bridge/hooks.ts';
import { useSecondsUntil } from '../design/browser-state.ts';
import { Button } from '../design/controls.tsx';
import { Row } from '../design/layout.tsx';
import { Foreign } from '../design/text.tsx';
import { showUsualPhone } from './shown-phone.tsx';

const WARN_SECONDS = ENDING_WARNING_MS / 1000;
const ENDINGS = { expired: 'Its time ran out.', stopped: 'It was stopped.', unreachable: 'It stopped answering.' };

function Running({ session }: { session: CloudSession }) {
  const { sid, label, endsAt, cost } = session;
  const seconds = useSecondsUntil(endsAt ?? Number.POSITIVE_INFINITY);
  const left = endsAt && (seconds > WARN_SECONDS ? `${Math.ceil(seconds / 60)} min left` : `Ends in ${seconds} s`);
  return (
    <Row
      icon={Cloud}
      tone={seconds > WARN_SECONDS ? 'accent' : 'warn'}
      title={<Foreign>{label}</Foreign>}
      detail={[left, cost && `${cost} so far`].filter(Boolean).join(' · ')}
    >
      <Button onPress={() => command('cloud.stop', { sid })}>Stop renting</Button>
    </Row>
  );
}

/** Each rented phone's time and cost, and what to do once the one that agents use has ended. */
export function Rentals({ onStartAnother }: { onStartAnother(): unknown }) {
  const sessions = useTopic('cloud.sessions')?.sessions ?? [];
  if (sessions.length === 0) return null;
  return (
    <section className="card" aria-label="Cloud phones">
      {sessions.map((session) =>
        session.ended ? (
          <Row
            key={session.sid}
            icon={CloudOff}
            tone="warn"
            title="Your cloud phone has ended"
            detail={`${ENDINGS[session.ended]} Agents get no other phone until you choose.`}
          >
            <div className="cluster">
              <Button onPress={onStartAnother}>Start another</Button>
              <Button onPress={() => command('cloud.detach', {}).then(showUsualPhone)}>Use my own phone</Button>
            </div>
          </Row>
        ) : (
          <Running key={session.sid} session={session} />
        ),
      )}
    </section>
  );
}
