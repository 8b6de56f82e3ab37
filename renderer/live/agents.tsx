import { Bot, Hand, Hourglass, OctagonX, Pause, Play, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AgentView } from '../../app/calls/dispatcher.ts';
import { inertLine } from '../../app/common/inert.ts';
import type { Handover } from '../../app/consent/handovers.ts';
import type { PhoneListing } from '../../app/phones/phone.ts';
import { command } from '../bridge/client.ts';
import { useTopic } from '../bridge/hooks.ts';
import { Button } from '../design/controls.tsx';
import { Notice, Row } from '../design/layout.tsx';
import { AgentName, Foreign } from '../design/text.tsx';
import { isDemo } from '../shell/phone-words.ts';
import { goTo } from '../shell/route.ts';
import { playSample } from './shown-phone.tsx';

const DOING = { working: 'is working', idle: 'has the phone', queued: 'is waiting its turn' };

export function AgentRow({ agent }: { agent: AgentView }) {
  const queued = agent.state === 'queued';
  return (
    <Row
      icon={queued ? Hourglass : Bot}
      tone={queued ? 'neutral' : 'accent'}
      title={
        <>
          <Foreign>{agent.name}</Foreign> {DOING[agent.state]}
        </>
      }
      detail={[agent.task, agent.step].map((claim, index) => (
        <span key={index ? 'step' : 'task'} className="claimed">
          <Foreign>{claim}</Foreign>
        </span>
      ))}
    >
      <Button
        look="quiet"
        icon={X}
        label={`End ${inertLine(agent.name, 60)}’s turn`}
        onPress={() => command('live.dismiss', { session: agent.session })}
      />
    </Row>
  );
}

function HandoverCard({ handover }: { handover: Handover }) {
  const [note, setNote] = useState('');
  const end = (done: boolean) => command('consent.handBack', { id: handover.id, done, note });
  return (
    <section className="card handover stack" aria-label="Your turn">
      <div role="alert">
        <h2>
          <AgentName name={handover.agent.name} /> needs your help
        </h2>
        <p>
          “<Foreign>{handover.reason}</Foreign>”
        </p>
      </div>
      <p className="muted small">
        Those are the agent’s own words. Click and type on the phone here, or pick it up. The agent waits until you are
        done.
      </p>
      <input
        className="input"
        aria-label="Note to the agent"
        placeholder="Note to the agent (never a password)"
        maxLength={500}
        value={note}
        onChange={(event) => setNote(event.target.value)}
      />
      <div className="cluster modal-buttons">
        <Button onPress={() => end(false)}>Not now</Button>
        <Button look="primary" onPress={() => end(true)}>
          Done
        </Button>
      </div>
    </section>
  );
}

function Held({ phone }: { phone: string }) {
  const controls = useTopic('consent.controls');
  const notice = (tone: 'bad' | 'warn', icon: typeof Hand, words: ReactNode) => (
    <Notice
      tone={tone}
      icon={icon}
      action={<Button onPress={() => command('consent.resume', {})}>Let them go on</Button>}
    >
      {words}
    </Notice>
  );
  if (controls?.stopped)
    return notice('bad', OctagonX, 'You stopped all agents. None can use a phone until you say so.');
  if (controls?.paused) return notice('warn', Pause, 'Agents are paused.');
  if (controls?.touched.includes(phone))
    return notice('warn', Hand, 'You have the phone. Agents wait until you leave it alone.');
  return null;
}

/** Who has this phone, who waits for it, and what the person can do next. */
export function Agents({ id, phone }: { id: string; phone?: PhoneListing }) {
  const agents = useTopic('live.agents')?.filter((agent) => agent.phone.id === id) ?? [];
  const handover = useTopic('consent.handovers')?.handovers.find((one) => one.phone.id === id);
  if (handover) return <HandoverCard key={handover.id} handover={handover} />;
  return (
    <>
      <section className="card agents" aria-label="Agents on this phone">
        {agents.map((agent) => (
          <AgentRow key={agent.session} agent={agent} />
        ))}
        {agents.length === 0 && (
          <>
            <Row icon={Bot} title="No agent is at work" />
            <div className="cluster">
              {phone && isDemo(phone) ? (
                <Button icon={Play} onPress={playSample}>
                  Play a sample task
                </Button>
              ) : (
                <Button onPress={() => goTo('agents')}>Connect an agent</Button>
              )}
            </div>
          </>
        )}
      </section>
      <Held phone={id} />
    </>
  );
}
