import { OctagonX, Pause, Play } from 'lucide-react';
import { command } from '../bridge/client.ts';
import { useTopic } from '../bridge/hooks.ts';
import { Button } from '../design/controls.tsx';
import { isDemo, type Status } from './phone-words.ts';

function useOverallStatus(): Status {
  const controls = useTopic('consent.controls');
  const prompts = useTopic('consent.prompts')?.prompts;
  const handovers = useTopic('consent.handovers')?.handovers;
  const agents = useTopic('live.agents');
  const phones = useTopic('live.phones');
  if (controls?.stopped) return { tone: 'bad', label: 'Stopped' };
  if (prompts?.length || handovers?.length) return { tone: 'warn', label: 'Waiting for you' };
  if (controls?.paused) return { tone: 'warn', label: 'Paused' };
  if (agents?.length) return { tone: 'accent', label: 'Agent at work' };
  if (!phones) return { tone: 'neutral', label: 'Looking for phones' };
  if (phones.some((phone) => !isDemo(phone) && phone.state === 'ready')) return { tone: 'good', label: 'Ready' };
  return { tone: 'neutral', label: 'No phone ready' };
}

export function OverallStatus() {
  const { tone, label } = useOverallStatus();
  return (
    <p className={`status tone-${tone}`} role="status" title={label}>
      <span className="dot" />
      <span className="label">{label}</span>
    </p>
  );
}

/** Pause, Stop and Resume, for every agent at once. */
export function Brakes() {
  const controls = useTopic('consent.controls');
  const hotkey = useTopic('setup.desktop')?.stopHotkey;
  const held = controls?.stopped || controls?.paused;
  return (
    <div className="brakes">
      <Button
        look={held ? 'primary' : undefined}
        icon={held ? Play : Pause}
        title={held ? 'Let agents go on' : 'Make every agent wait'}
        onPress={() => command(held ? 'consent.resume' : 'consent.pause', {})}
      >
        <span className="label">{held ? 'Resume' : 'Pause'}</span>
      </Button>
      {!controls?.stopped && (
        <Button
          look="danger"
          icon={OctagonX}
          title={`Stop every agent now${hotkey ? ` (${hotkey})` : ''}`}
          onPress={() => command('consent.stop', {})}
        >
          <span className="label">Stop</span>
        </Button>
      )}
    </div>
  );
}
