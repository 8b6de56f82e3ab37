import { Bot, ChevronDown, ChevronRight, CircleDot, ListVideo, Play } from 'lucide-react';
import { useState } from 'react';
import type { Commands, Topics } from '../../app/host/owner-api.ts';
import { command } from '../bridge/client.ts';
import { useTopic } from '../bridge/hooks.ts';
import { Button, copy, Field } from '../design/controls.tsx';
import { Empty, Group, Page, Problem, Row, RowText } from '../design/layout.tsx';
import { Ask } from '../design/modal.tsx';
import { counted, Foreign } from '../design/text.tsx';
import { PhonePicker, showPhone, useShownPhone } from '../live/shown-phone.tsx';
import { Recording, RunStatus } from './flow-status.tsx';
import { NameFlow } from './name-flow.tsx';

type Flow = Topics['flows.saved']['flows'][number];
type Task = Topics['flows.recent']['tasks'][number];

const SCRIPTS = [
  ['typescript', 'Copy as TypeScript'],
  ['python', 'Copy as Python'],
] as const;

function FlowRow({ flow, phone }: { flow: Flow; phone: string }) {
  const [open, setOpen] = useState(false);
  const [deleting, setDeleting] = useState(false);
  const [missing, setMissing] = useState<Commands['flows.run']['result']['missing']>([]);
  const { id, name, steps, problem } = flow;

  async function run(values?: Record<string, string>) {
    const outcome = await command('flows.run', { id, phone, values });
    setMissing(outcome.missing);
    if (outcome.missing.length === 0) showPhone(phone);
  }

  return (
    <li className="row">
      <Button
        look="quiet"
        icon={open ? ChevronDown : ChevronRight}
        label="Details"
        aria-expanded={open}
        onPress={() => setOpen(!open)}
      />
      <RowText
        title={<Foreign>{name}</Foreign>}
        detail={problem ? <Problem>{problem}</Problem> : counted(steps.length, 'step')}
      />
      {!problem && (
        <Button icon={Play} onPress={() => run()}>
          Run
        </Button>
      )}
      {open && (
        <div className="flow-details stack">
          <ol className="instructions">
            {steps.map((step, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: steps repeat, and never move.
              <li key={index}>
                <Foreign>{step}</Foreign>
              </li>
            ))}
          </ol>
          <div className="cluster">
            {!problem &&
              SCRIPTS.map(([format, label]) => (
                <Button key={format} onPress={() => command('flows.export', { id, format }).then(copy)}>
                  {label}
                </Button>
              ))}
            <Button look="danger" onPress={() => setDeleting(true)}>
              Delete…
            </Button>
          </div>
        </div>
      )}
      {missing.length > 0 && (
        <Ask title="This flow needs a few details" verb="Run" onSubmit={run} onClose={() => setMissing([])}>
          <p className="muted">They were left out when it was saved, and are used for this run only.</p>
          {missing.map(({ name, kind }) => (
            <Field
              key={name}
              label={name}
              name={name}
              required
              type={kind === 'email' || kind === 'phone' ? 'text' : 'password'}
            />
          ))}
        </Ask>
      )}
      {deleting && (
        <Ask
          title={<Foreign>{`Delete “${name}”?`}</Foreign>}
          verb="Delete"
          destructive
          onSubmit={() => command('flows.delete', { id })}
          onClose={() => setDeleting(false)}
        >
          <p className="muted">This cannot be undone.</p>
        </Ask>
      )}
    </li>
  );
}

export function FlowsPage() {
  const flows = useTopic('flows.saved')?.flows;
  const tasks = useTopic('flows.recent')?.tasks ?? [];
  const run = useTopic('flows.latest')?.run;
  const recording = useTopic('flows.recording')?.phone;
  const { id: phone } = useShownPhone();
  const [saving, setSaving] = useState<Task>();
  if (!flows || !phone) return null;

  const record = !recording && (
    <Button
      look={flows.length === 0 ? 'primary' : undefined}
      icon={CircleDot}
      onPress={() => command('flows.record', { phone }).then(() => showPhone(phone))}
    >
      Record a flow
    </Button>
  );
  return (
    <Page title="Flows" summary="Tasks that play again with one click and no agent. Risky steps still ask you.">
      <Recording />
      {run && <RunStatus run={run} />}
      {flows.length === 0 ? (
        <Empty icon={ListVideo} title="No flows yet" actions={record}>
          Do a task once in the live view, and Phone Harness remembers the steps. You can also save what an agent has
          just done.
        </Empty>
      ) : (
        <>
          <div className="cluster">
            <span className="muted">Run on</span>
            <PhonePicker />
            <span className="grow" />
            {record}
          </div>
          <Group title="Saved">
            <ul>
              {flows.map((flow) => (
                <FlowRow key={flow.id} flow={flow} phone={phone} />
              ))}
            </ul>
          </Group>
        </>
      )}
      {tasks.length > 0 && (
        <Group title="Just done by agents">
          {tasks.map((task) => (
            <Row
              key={task.id}
              icon={Bot}
              title={<Foreign>{task.task || 'Unnamed task'}</Foreign>}
              detail={<Foreign>{`${task.agent} · ${counted(task.steps, 'step')}`}</Foreign>}
            >
              <Button onPress={() => setSaving(task)}>Save as a flow…</Button>
            </Row>
          ))}
        </Group>
      )}
      {saving && <NameFlow task={saving} onClose={() => setSaving(undefined)} />}
    </Page>
  );
}
