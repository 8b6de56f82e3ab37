import { command } from '../bridge/client.ts';
import { Button } from '../design/controls.tsx';
import { Group, Row } from '../design/layout.tsx';
import { announce } from '../design/toast.tsx';
import { Rentals } from '../live/rentals.tsx';
import { startGuide } from '../shell/route.ts';

export function CloudSettings() {
  const start = () => startGuide('cloud');
  const signOut = () => command('cloud.signOut', {}).then(() => announce('No saved sign-in is left on this computer.'));
  return (
    <>
      <Rentals onStartAnother={start} />
      <Group
        title="Cloud phones"
        note="A separate service with its own account. You see the price before a billed phone starts."
      >
        <Row title="Rent a phone" detail="An Android or an iPhone, with the same live view and approvals.">
          <Button onPress={start}>Choose a phone…</Button>
        </Row>
        <Row title="Your sign-in" detail="Signing out does not stop a phone that is running.">
          <Button onPress={signOut}>Sign out</Button>
        </Row>
      </Group>
    </>
  );
}
