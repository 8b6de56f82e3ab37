import { ChevronLeft, Cloud, type LucideIcon, Smartphone, TabletSmartphone, Wrench } from 'lucide-react';
import type { GuidesState } from '../../app/host/guides/runner.ts';
import { command } from '../bridge/client.ts';
import { useTopic } from '../bridge/hooks.ts';
import { Button } from '../design/controls.tsx';
import { Title } from '../design/layout.tsx';
import { playSample, showPhone } from '../live/shown-phone.tsx';
import { Logo } from '../shell/brand.tsx';
import { goTo, startGuide } from '../shell/route.ts';
import { Choice, Step } from './step.tsx';

const GUIDE_ICONS: Record<string, LucideIcon> = { android: TabletSmartphone, wda: Wrench, cloud: Cloud };

function Welcome({ guides, firstRun }: GuidesState) {
  return (
    <div className="step">
      <Logo size={64} />
      <div className="step-words">
        <Title>{firstRun ? 'Welcome to Phone Harness' : 'Add a phone'}</Title>
        <p className="muted">
          {firstRun && 'Let an AI agent use your phone while you watch. It asks you before it sends, buys or deletes. '}
          Which phone would you like to use?
        </p>
      </div>
      <div className="card">
        {guides.map(({ id, title, summary }) => (
          <Choice
            key={id}
            icon={GUIDE_ICONS[id] ?? Smartphone}
            label={title}
            detail={summary}
            onPress={() => startGuide(id)}
          />
        ))}
      </div>
      <div className="cluster">
        <Button look="link" onPress={playSample}>
          Watch a sample on the demo phone first
        </Button>
      </div>
    </div>
  );
}

function Done({ step, phone }: { step: NonNullable<GuidesState['current']>['step']; phone: string }) {
  async function finish({ button }: { button: string }) {
    showPhone(phone);
    if (button === 'agents') goTo('agents');
    await command('guide.leave', {});
  }
  const buttons = [
    { id: 'live', label: 'See my phone' },
    { id: 'agents', label: 'Connect your agent', style: 'primary' as const },
  ];
  return <Step step={{ ...step, buttons }} onAnswer={finish} />;
}

export function SetupPage() {
  const state = useTopic('guide.state');
  if (!state) return null;
  const { current, firstRun } = state;

  async function close() {
    if (current?.phone) showPhone(current.phone);
    else goTo('live');
    await Promise.all([command('guide.leave', {}), command('guide.skipWelcome', {})]);
  }

  return (
    <main className="setup">
      {!current ? (
        <Welcome {...state} />
      ) : current.phone ? (
        <Done step={current.step} phone={current.phone} />
      ) : (
        <Step
          key={`${current.guide} ${current.step.id}`}
          step={current.step}
          onAnswer={(answer) => command('guide.answer', { step: current.step.id, ...answer })}
        />
      )}
      <div className="setup-bar">
        {current && !current.phone && (
          <Button look="quiet" icon={ChevronLeft} onPress={() => command('guide.leave', {})}>
            Choose another phone
          </Button>
        )}
        <span className="grow" />
        <Button look="quiet" onPress={close}>
          {firstRun ? 'Set up later' : 'Close'}
        </Button>
      </div>
    </main>
  );
}
