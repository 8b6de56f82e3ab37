import { Plus, Smartphone } from 'lucide-react';
import { useState } from 'react';
import type { RememberedPhone } from '../../app/phones/android/panel.ts';
import type { PhoneListing } from '../../app/phones/phone.ts';
import { command } from '../bridge/client.ts';
import { useQuery, useTopic } from '../bridge/hooks.ts';
import { Button } from '../design/controls.tsx';
import { Badge, Group, Row } from '../design/layout.tsx';
import { Ask } from '../design/modal.tsx';
import { Foreign } from '../design/text.tsx';
import { showUsualPhone } from '../live/shown-phone.tsx';
import { KINDS, kindOf, statusOf } from '../shell/phone-words.ts';
import { goTo } from '../shell/route.ts';
import { SelectRow } from './rows.tsx';

const MIRRORING_LIMITS = [
  [
    'Blocked apps can be missed',
    'The iPhone does not say which app is open. Phone Harness goes by what the agent opened and by the words on the screen.',
  ],
  [
    'Password fields can be missed',
    'They are recognised only by the words around them, so one with no label looks like any other field.',
  ],
  [
    'Buttons are judged by their words',
    'An icon with no words cannot be told apart, so you are asked more often, and a risky one may still be missed.',
  ],
] as const;

function PhoneRow({
  phone,
  remembered,
  several,
}: {
  phone: PhoneListing;
  remembered?: RememberedPhone;
  several: boolean;
}) {
  const [forgetting, setForgetting] = useState(false);
  const { tone, label } = statusOf(phone);
  const detail = [kindOf(phone), several && remembered?.primary && 'first choice'].filter(Boolean).join(' · ');
  return (
    <Row icon={Smartphone} title={<Foreign>{phone.label}</Foreign>} detail={detail}>
      <Badge tone={tone}>{label}</Badge>
      {remembered && several && !remembered.primary && (
        <Button onPress={() => command('android.use', { name: remembered.name })}>Make first choice</Button>
      )}
      {remembered && <Button onPress={() => setForgetting(true)}>Forget…</Button>}
      {remembered && forgetting && (
        <Ask
          title={<Foreign>{`Forget ${phone.label}?`}</Foreign>}
          verb="Forget"
          destructive
          onSubmit={() => command('android.forget', { name: remembered.name }).then(showUsualPhone)}
          onClose={() => setForgetting(false)}
        >
          <p className="muted">
            Phone Harness stops looking for it. The phone still trusts this computer until you turn off debugging in its
            Developer options.
          </p>
        </Ask>
      )}
    </Row>
  );
}

export function Phones() {
  const phones = useTopic('live.phones');
  const androids = useTopic('android.phones')?.phones ?? [];
  const settings = useQuery('settings.list', {});
  const platform = settings.result?.find(({ key }) => key === 'platform');
  return (
    <>
      <Group title="Your phones">
        {phones?.map((phone) => (
          <PhoneRow
            key={phone.id}
            phone={phone}
            remembered={androids.find(({ id }) => id === phone.id)}
            several={androids.length > 1}
          />
        ))}
        <div className="row">
          <Button icon={Plus} onPress={() => goTo('setup')}>
            Add a phone
          </Button>
        </div>
      </Group>
      {platform && !platform.origin.startsWith('env:') && (
        <div className="card">
          <SelectRow
            title="Usual phone"
            detail="What an agent gets when it does not name one."
            value={String(platform.value)}
            choices={['ios', 'android', 'wda', 'demo']}
            nameOf={(kind) => KINDS[kind] ?? kind}
            onChange={(value) => command('settings.set', { key: 'platform', value }).then(settings.reload)}
          />
        </div>
      )}
      <Group
        title="What cannot be enforced on a mirrored iPhone"
        note="iPhone Mirroring gives Phone Harness a picture and nothing else."
      >
        {MIRRORING_LIMITS.map(([title, detail]) => (
          <Row key={title} title={title} detail={detail} />
        ))}
      </Group>
    </>
  );
}
