import { Plus, Smartphone } from 'lucide-react';
import { useTopic } from '../bridge/hooks.ts';
import { Button } from '../design/controls.tsx';
import { Badge, Group, Row } from '../design/layout.tsx';
import { Foreign } from '../design/text.tsx';
import { goTo } from '../shell/route.ts';
import { statusOf } from '../shell/status.tsx';

export function Phones() {
  const phones = useTopic('live.phones');
  return (
    <Group title="Your phones">
      {phones?.map((phone) => (
        <Row key={phone.id} icon={Smartphone} title={<Foreign>{phone.label}</Foreign>}>
          <Badge tone={statusOf(phone).tone}>{statusOf(phone).label}</Badge>
        </Row>
      ))}
      <div className="row">
        <Button icon={Plus} onPress={() => goTo('setup')}>
          Add a phone
        </Button>
      </div>
    </Group>
  );
}
