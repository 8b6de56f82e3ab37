import { command } from '../bridge/client.ts';
import { useQuery } from '../bridge/hooks.ts';
import { Button } from '../design/controls.tsx';
import { Group, Problem, Row } from '../design/layout.tsx';
import { announce } from '../design/toast.tsx';
import { Rentals } from '../live/rentals.tsx';
import { startGuide } from '../shell/route.ts';
import { Credentials } from './credentials.tsx';

export function CloudSettings() {
  const start = () => startGuide('cloud');
  const { result: signedIn, problem, reload } = useQuery('cloud.signedIn', {});
  const signOut = async () => {
    await command('cloud.signOut', {}).finally(reload);
    announce('No saved sign-in is left on this computer.');
  };
  return (
    <>
      <Problem>{problem}</Problem>
      <Rentals onStartAnother={start} />
      <Group
        title="Your account"
        note="A separate service with its own account. You see the price before a billed phone starts."
      >
        <Row title="Rent a phone" detail="An Android or an iPhone, with the same live view and approvals.">
          <Button onPress={start}>Choose a phone…</Button>
        </Row>
        {signedIn === false && <Row title="You are not signed in" detail="You sign in as you choose a phone." />}
        {signedIn && (
          <Row title="You are signed in" detail="Signing out does not stop a phone that is running.">
            <Button onPress={signOut}>Sign out</Button>
          </Row>
        )}
      </Group>
      {signedIn && <Credentials />}
    </>
  );
}
