import { Bot, SquareTerminal } from 'lucide-react';
import type { Connection } from '../../app/setup/connections.ts';
import { command } from '../bridge/client.ts';
import { useQuery } from '../bridge/hooks.ts';
import { Button, CopyButton } from '../design/controls.tsx';
import { Badge, Group, Page, Problem, Row } from '../design/layout.tsx';
import { Prose } from '../design/text.tsx';

const FIRST_REQUEST = 'Use my phone to open Settings and tell me how full the battery is.';

function ConnectionRow({ row, onChange }: { row: Connection; onChange(): void }) {
  const { id, name, connected, outdated } = row;
  const change = (how: 'setup.connect' | 'setup.undo') => command(how, { id }).finally(onChange);
  const missing = !row.installed && !connected && !outdated;
  return (
    <Row
      icon={row.kind === 'command' ? SquareTerminal : Bot}
      tone={connected ? 'good' : 'neutral'}
      title={name}
      detail={
        <>
          <Prose>
            {missing ? 'Not found on this computer. You can connect it now and install it later.' : row.detail}
          </Prose>
          <Problem>{row.warning}</Problem>
        </>
      }
    >
      {connected && <Badge tone="good">Connected</Badge>}
      {outdated && (
        <Button aria-label={`Undo ${name}`} onPress={() => change('setup.undo')}>
          Undo
        </Button>
      )}
      <Button
        look={connected || missing || row.kind === 'command' ? undefined : 'primary'}
        aria-label={`${connected ? 'Undo' : 'Connect'} ${name}`}
        title={`Changes ${row.path}`}
        onPress={() => change(connected ? 'setup.undo' : 'setup.connect')}
      >
        {connected ? 'Undo' : 'Connect'}
      </Button>
    </Row>
  );
}

export function AgentsPage() {
  const { result: rows, problem, reload } = useQuery('setup.list', {});
  const listed = (wanted: (row: Connection) => boolean) =>
    rows?.filter(wanted).map((row) => <ConnectionRow key={row.id} row={row} onChange={reload} />);
  return (
    <Page title="Connect your agent" summary="One click lets an agent ask to use your phone. You can undo it here.">
      <Problem>{problem}</Problem>
      {rows && (
        <>
          <Group title="Agents" note="The rest of each agent’s settings stays as it is.">
            {listed((row) => row.kind !== 'command')}
          </Group>
          <Group title="Any other agent">{listed((row) => row.kind === 'command')}</Group>
        </>
      )}
      {rows?.some((row) => row.connected) && (
        <Group title="Then ask your agent">
          <Row title={`“${FIRST_REQUEST}”`}>
            <CopyButton text={FIRST_REQUEST} label="Copy this request" />
          </Row>
        </Group>
      )}
    </Page>
  );
}
