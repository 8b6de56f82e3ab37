import { AppWindow, Hand, History, type LucideIcon, Plus, Power, Settings, Smartphone } from 'lucide-react';
import type { Page } from '../../app/setup/desktop-controls.ts';
import { command } from '../bridge/client.ts';
import { useTopic } from '../bridge/hooks.ts';
import { Button } from '../design/controls.tsx';
import { Badge, Notice, Row } from '../design/layout.tsx';
import { AgentName, Foreign } from '../design/text.tsx';
import { AgentRow } from '../live/agents.tsx';
import { Rentals } from '../live/rentals.tsx';
import { Brand } from './brand.tsx';
import { isDemo, statusOf } from './phone-words.ts';
import { Brakes, OverallStatus } from './status.tsx';

const open = (page: Page) => () => command('setup.openPage', { page });

const SHORTCUTS: [string, LucideIcon, () => unknown][] = [
  ['Activity', History, open('activity')],
  ['Settings', Settings, open('settings')],
  ['Quit Phone Harness', Power, () => command('setup.quit', {})],
];

/** What the tray icon opens. */
export function Popover() {
  const agents = useTopic('live.agents') ?? [];
  const handover = useTopic('consent.handovers')?.handovers[0];
  const rented = useTopic('cloud.sessions')?.sessions ?? [];
  const phones = useTopic('live.phones')?.filter(
    (phone) => !isDemo(phone) || agents.some((agent) => agent.phone.id === phone.id),
  );
  return (
    <main className="popover">
      <h1 className="unseen">Phone Harness</h1>
      <div className="popover-bar">
        <Brand />
        <OverallStatus />
      </div>
      <div className="popover-body stack">
        {handover && (
          <Notice tone="warn" icon={Hand} action={<Button onPress={open('live')}>Show me</Button>}>
            <AgentName name={handover.agent.name} /> needs your help.
          </Notice>
        )}
        <Rentals onStartAnother={() => command('guide.start', { guide: 'cloud' }).then(open('setup'))} />
        <div className="card">
          {phones
            ?.filter(({ id }) => !rented.some((session) => session.id === id))
            .map((phone) => (
              <Row key={phone.id} icon={Smartphone} title={<Foreign>{phone.label}</Foreign>}>
                <Badge tone={statusOf(phone).tone}>{statusOf(phone).label}</Badge>
              </Row>
            ))}
          {phones?.length === 0 && (
            <Row icon={Smartphone} title="No phone yet">
              <Button icon={Plus} onPress={open('setup')}>
                Set up
              </Button>
            </Row>
          )}
        </div>
        <div className="card">
          {agents.map((agent) => (
            <AgentRow key={agent.session} agent={agent} />
          ))}
          {agents.length === 0 && <p className="row muted">No agent is at work.</p>}
        </div>
      </div>
      <Brakes />
      <div className="popover-bar">
        <Button look="quiet" icon={AppWindow} onPress={open('live')}>
          Open live view
        </Button>
        <span className="grow" />
        {SHORTCUTS.map(([label, icon, onPress]) => (
          <Button key={label} look="quiet" icon={icon} label={label} onPress={onPress} />
        ))}
      </div>
    </main>
  );
}
