import { useState } from 'react';
import { command } from '../bridge/client.ts';
import { useTopic } from '../bridge/hooks.ts';
import { Button, CopyButton, Field } from '../design/controls.tsx';
import { Group, Row } from '../design/layout.tsx';
import { Ask } from '../design/modal.tsx';
import { Foreign } from '../design/text.tsx';

function Shown({ text, label }: { text: string; label: string }) {
  return (
    <div className="row">
      <pre className="grow">
        <Foreign>{text}</Foreign>
      </pre>
      <CopyButton text={text} label={label} />
    </div>
  );
}

function WatchLink({ sid, label }: { sid: string; label: string }) {
  const [link, setLink] = useState<string>();
  return (
    <>
      <Row
        title={<Foreign>{`Link to ${label}`}</Foreign>}
        detail="Anyone who has it can watch the phone until its session ends."
      >
        {!link && <Button onPress={() => command('cloud.watchLink', { sid }).then(setLink)}>Show the link</Button>}
      </Row>
      {link && <Shown text={link} label="Copy the link" />}
    </>
  );
}

function NewKey() {
  const [asking, setAsking] = useState(false);
  const [key, setKey] = useState<string>();
  const detail = key
    ? 'Store it now. It is not shown again once you leave this page.'
    : 'Whoever has it can start, use and wipe your cloud phones without asking you.';
  return (
    <>
      <Row title="A new API key" detail={detail}>
        {!key && <Button onPress={() => setAsking(true)}>Make a key…</Button>}
      </Row>
      {key && <Shown text={key} label="Copy the key" />}
      {asking && (
        <Ask
          title="Make an API key?"
          verb="Make it"
          onSubmit={({ label = '' }) => command('cloud.makeKey', { label }).then(setKey)}
          onClose={() => setAsking(false)}
        >
          <Field label="What it is for" name="label" maxLength={100} />
        </Ask>
      )}
    </>
  );
}

/** The cloud's credentials, which the owner gets here so that no agent sees them. */
export function Credentials() {
  const running = useTopic('cloud.sessions')?.sessions.filter(({ ended }) => !ended) ?? [];
  return (
    <Group title="Keys and links" note="Do not give these to an agent. It could then use your phones unasked.">
      <NewKey />
      {running.map(({ sid, label }) => (
        <WatchLink key={sid} sid={sid} label={label} />
      ))}
    </Group>
  );
}
