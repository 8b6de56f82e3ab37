import { Ban, Clock, KeyRound } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import type { Grant } from '../../app/consent/grants.ts';
import type { LastingApproval } from '../../app/consent/lasting.ts';
import type { Policy } from '../../app/consent/policy.ts';
import { command } from '../bridge/client.ts';
import { useTopic } from '../bridge/hooks.ts';
import { useSecondsUntil } from '../design/browser-state.ts';
import { Button } from '../design/controls.tsx';
import { Group, Problem, Row, RowText } from '../design/layout.tsx';
import { Ask } from '../design/modal.tsx';
import { Foreign } from '../design/text.tsx';
import { announce, complain } from '../design/toast.tsx';
import { NotificationSettings } from '../shell/attention.tsx';
import { SelectRow, SwitchRow } from './rows.tsx';

const change = (fields: Partial<Policy>) => command('consent.setPolicy', fields).catch(complain);

const MODES: [Policy['mode'], string, string][] = [
  [
    'ask-risky',
    'Ask before risky actions',
    'Agents look and move around freely. Sending, paying and deleting wait for you.',
  ],
  ['ask-scripts', 'Ask before every script', 'As above, and an agent also asks before it starts anything.'],
  ['watch-only', 'Watch only', 'Agents can see the screen but cannot touch it.'],
];

function GrantRow({ grant }: { grant: Grant }) {
  const minutes = Math.ceil(useSecondsUntil(grant.lapsesAt) / 60);
  const detail = `${grant.agentName} · ends after ${minutes} more min without use`;
  return (
    <Row icon={Clock} tone="warn" title={<Foreign>{grant.label}</Foreign>} detail={<Foreign>{detail}</Foreign>}>
      <Button onPress={() => command('consent.revoke', { id: grant.id })}>Revoke</Button>
    </Row>
  );
}

function LastingRow({ approval: { name, title, detail } }: { approval: LastingApproval }) {
  return (
    <Row
      icon={KeyRound}
      tone="warn"
      title={<Foreign>{title}</Foreign>}
      detail={<Foreign>{detail.replaceAll('\n', ' · ')}</Foreign>}
    >
      <Button aria-label={`Revoke ${name}`} onPress={() => command('consent.withdraw', { name })}>
        Revoke
      </Button>
    </Row>
  );
}

function BlockedApps({ apps }: { apps: string[] }) {
  const [name, setName] = useState('');
  async function block(event: FormEvent) {
    event.preventDefault();
    if (name.trim()) await change({ blockedApps: [...new Set([...apps, name.trim()])] });
    setName('');
  }
  return (
    <Group
      title="Blocked apps"
      note="Agents cannot open these apps, see them or act in them. Use the name under the app’s icon."
    >
      {apps.map((app) => (
        <Row key={app} icon={Ban} tone="bad" title={<Foreign>{app}</Foreign>}>
          <Button
            aria-label={`Unblock ${app}`}
            onPress={() => change({ blockedApps: apps.filter((one) => one !== app) })}
          >
            Unblock
          </Button>
        </Row>
      ))}
      <form className="row" onSubmit={block}>
        <input
          className="input grow"
          aria-label="App to block"
          placeholder="An app’s name, such as your bank’s"
          maxLength={200}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <Button type="submit">Block</Button>
      </form>
    </Group>
  );
}

export function Approvals() {
  const policy = useTopic('consent.policy');
  const grants = useTopic('consent.grants')?.grants ?? [];
  const lasting = useTopic('consent.lasting')?.approvals ?? [];
  if (!policy) return null;
  return (
    <>
      <Problem>{policy.damage && `${policy.damage} Agents can only watch until you choose again below.`}</Problem>
      <Group title="When to ask you" note="In every mode, agents are refused passwords, PINs and one-time codes.">
        {MODES.map(([mode, title, detail]) => (
          <label key={mode} className="row">
            <input type="radio" name="mode" checked={policy.mode === mode} onChange={() => change({ mode })} />
            <RowText title={title} detail={detail} />
          </label>
        ))}
      </Group>
      <NotificationSettings />
      <Group title="Allowed for now">
        {grants.map((grant) => (
          <GrantRow key={grant.id} grant={grant} />
        ))}
        {grants.length === 0 && (
          <p className="row muted">Nothing.{lasting.length === 0 && ' Agents ask you each time.'}</p>
        )}
      </Group>
      <Group
        title="Allowed until you revoke it"
        note="These outlast Stop and restarts. Each ends when its value changes."
      >
        {lasting.map((approval) => (
          <LastingRow key={approval.name} approval={approval} />
        ))}
        {lasting.length === 0 && <p className="row muted">Nothing.</p>}
        {grants.length + lasting.length > 1 && (
          <Row title="Everything in both lists" detail="You are asked again when one is next needed.">
            <Button look="danger" onPress={() => command('consent.revoke', {})}>
              Revoke all
            </Button>
          </Row>
        )}
      </Group>
      <BlockedApps apps={policy.blockedApps} />
      <Group title="Runaway agents">
        <SelectRow
          title="Check with me after"
          detail="Each tap, key and scroll counts, until the agent rests for 10 minutes."
          value={policy.stepBudget}
          choices={[50, 200, 500, 1500, 5000]}
          nameOf={(steps) => `${steps.toLocaleString()} steps`}
          onChange={(stepBudget) => change({ stepBudget })}
        />
        <SelectRow
          title="Check with me when a step repeats"
          detail="The same action on the same screen."
          value={policy.loopLimit}
          choices={[5, 15, 50]}
          nameOf={(times) => `${times} times`}
          onChange={(loopLimit) => change({ loopLimit })}
        />
      </Group>
    </>
  );
}

export function Privacy() {
  const policy = useTopic('consent.policy');
  const [clearing, setClearing] = useState(false);
  if (!policy) return null;
  const clear = () => command('activity.clear', {}).then(() => announce('The activity log is empty.'));
  return (
    <>
      <Group
        title="What agents read"
        note="Passwords and card numbers are always hidden in the text that agents read. A screenshot shows what is on the screen."
      >
        <SwitchRow
          title="Hide email addresses and phone numbers"
          detail="They are always hidden in the activity log and in flows."
          on={policy.maskContacts}
          onChange={(maskContacts) => change({ maskContacts })}
        />
      </Group>
      <Group title="What is kept" note="The log stays on this computer. Phone Harness collects nothing about you.">
        <SelectRow
          title="Keep pictures of each step"
          detail="Never for a screen with a password or code on it."
          value={policy.thumbnailDays}
          choices={[0, 1, 2, 7, 30]}
          nameOf={(days) => (days === 0 ? 'Never' : days === 1 ? 'For a day' : `For ${days} days`)}
          onChange={(thumbnailDays) => change({ thumbnailDays })}
        />
        <Row title="Activity log" detail="Each action, and what you answered.">
          <Button look="danger" onPress={() => setClearing(true)}>
            Clear…
          </Button>
        </Row>
      </Group>
      {clearing && (
        <Ask
          title="Clear the activity log?"
          verb="Clear"
          destructive
          onSubmit={clear}
          onClose={() => setClearing(false)}
        >
          <p className="muted">Every entry and picture is deleted. This cannot be undone.</p>
        </Ask>
      )}
    </>
  );
}
