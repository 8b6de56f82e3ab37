import { useId, useState } from 'react';
import { inert } from '../../app/common/inert.ts';
import type { Commands } from '../../app/host/owner-api.ts';
import { command } from '../bridge/client.ts';
import { useQuery, useTopic } from '../bridge/hooks.ts';
import { Button, useWork } from '../design/controls.tsx';
import { Group, Problem, Row, RowText } from '../design/layout.tsx';
import { Prose } from '../design/text.tsx';
import { announce } from '../design/toast.tsx';
import { SelectRow, SwitchRow } from './rows.tsx';

type Listed = Commands['settings.list']['result'][number];
type Save = (value: Listed['value'] | null) => Promise<void>;

function TextRow({ setting, save }: { setting: Listed; save: Save }) {
  const [text, setText] = useState(String(setting.value));
  const [, run] = useWork();
  const id = useId();
  const changed = text !== String(setting.value);
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        void run(() => save(text.trim() || null).then(() => announce('Saved')));
      }}
    >
      <RowText title={<label htmlFor={id}>{setting.key}</label>} detail={<Prose>{setting.description}</Prose>} />
      <input
        id={id}
        className="input short"
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      {changed && <Button type="submit">Save</Button>}
    </form>
  );
}

function SettingRow({ setting, onSaved }: { setting: Listed; onSaved(): void }) {
  const { key, value, choices, origin, approved } = setting;
  const save: Save = (value) => command('settings.set', { key, value }).then(onSaved);
  const detail = <Prose>{setting.description}</Prose>;
  if (origin.startsWith('env:')) {
    const pending = approved ? '' : ' You will be asked before it is used.';
    const said = `Set to \`${value}\` by the variable \`${origin.slice(4)}\`.${pending}`;
    return <Row title={key} detail={<Prose>{said}</Prose>} />;
  }
  if (!approved) {
    const said = `Not in effect. An agent or another program set it to ${inert(JSON.stringify(value))}.`;
    return (
      <Row
        title={key}
        detail={
          <>
            {said} {detail}
          </>
        }
      >
        <Button onPress={() => save(null)}>Discard</Button>
        <Button onPress={() => save(value)}>Approve</Button>
      </Row>
    );
  }
  if (typeof value === 'boolean') return <SwitchRow title={key} detail={detail} on={value} onChange={save} />;
  if (choices) return <SelectRow title={key} detail={detail} value={value} choices={choices} onChange={save} />;
  return <TextRow key={value} setting={setting} save={save} />;
}

export function Advanced() {
  const { result, problem, reload } = useQuery('settings.list', {});
  return (
    <>
      <Problem>{problem}</Problem>
      <Group title="All settings" note="Most people need none of these. Empty a field to get its default back.">
        {result?.map((setting) => (
          <SettingRow key={setting.key} setting={setting} onSaved={reload} />
        ))}
      </Group>
    </>
  );
}

export function General() {
  const state = useTopic('setup.desktop');
  const about = useQuery('app.about', {}).result;
  if (!state) return null;
  const { desktop, launchAtLogin, stopHotkey, update } = state;
  return (
    <Group title="Phone Harness">
      {launchAtLogin !== null && (
        <SwitchRow
          title="Open at login"
          detail="Agents can ask for your approval only while Phone Harness is open."
          on={launchAtLogin}
          onChange={(enabled) => command('setup.launchAtLogin', { enabled })}
        />
      )}
      {stopHotkey && (
        <Row title="Stop every agent" detail="Works in any app.">
          <code>{stopHotkey}</code>
        </Row>
      )}
      {desktop && !stopHotkey && (
        <Row
          title="The Stop hotkey does not work"
          detail="Another app has its keys, or this desktop allows none. Use Stop in this window or the Phone Harness icon."
        />
      )}
      <Row title={`Version ${about?.version ?? ''}`} detail={<Prose>{update.detail}</Prose>}>
        {update.status === 'installing' && <progress aria-label="Update" value={update.progress} />}
        {update.status === 'available' && (
          <Button look="primary" onPress={() => command('setup.installUpdate', {})}>
            Install and restart
          </Button>
        )}
        {['unchecked', 'checking', 'current', 'failed'].includes(update.status) && (
          <Button onPress={() => command('setup.checkForUpdate', {})}>Check for updates</Button>
        )}
      </Row>
    </Group>
  );
}
