import { CircleDot, ListVideo } from 'lucide-react';
import { useState } from 'react';
import type { FlowRun } from '../../app/flows/panel.ts';
import { command } from '../bridge/client.ts';
import { useTopic } from '../bridge/hooks.ts';
import { Button } from '../design/controls.tsx';
import { Notice } from '../design/layout.tsx';
import { counted, Foreign, Prose } from '../design/text.tsx';
import { NameFlow } from './name-flow.tsx';

export function Recording() {
  const recording = useTopic('flows.recording');
  const [naming, setNaming] = useState(false);
  if (!recording?.phone) return null;
  const actions = (
    <div className="cluster">
      <Button onPress={() => command('flows.discard', {})}>Discard</Button>
      <Button look="primary" disabled={recording.steps === 0} onPress={() => setNaming(true)}>
        Save…
      </Button>
    </div>
  );
  return (
    <>
      <Notice tone="bad" icon={CircleDot} action={actions}>
        <strong>Recording: {counted(recording.steps, 'step')}.</strong> Click and type on the phone in the live view.
      </Notice>
      {naming && <NameFlow onClose={() => setNaming(false)} />}
    </>
  );
}

/** How the flow that was run last is going, or how it ended. */
export function RunStatus({ run }: { run: FlowRun }) {
  const flow = useTopic('flows.saved')?.flows.find(({ id }) => id === run.id);
  if (!flow) return null;
  const name = <Foreign>{`“${flow.name}”`}</Foreign>;
  const place = `step ${run.step + 1} of ${flow.steps.length}`;
  if (run.state === 'done') return <Notice tone="good">{name} ran to its end.</Notice>;
  if (run.state === 'stopped') {
    return (
      <Notice tone="warn" role="alert">
        {name} stopped at {place}. <Prose>{run.problem ?? ''}</Prose>
      </Notice>
    );
  }
  return (
    <Notice tone="accent" icon={ListVideo} action={<Button onPress={() => command('flows.cancel', {})}>Cancel</Button>}>
      {name} is on {place}.
    </Notice>
  );
}

/** For the live view: a run that has ended is shown only if it was seen running. */
export function WatchedRun({ phone }: { phone: string }) {
  const run = useTopic('flows.latest')?.run;
  const [watched, setWatched] = useState(false);
  if (run?.state === 'running' && !watched) setWatched(true);
  return watched && run?.phone === phone ? <RunStatus run={run} /> : null;
}
