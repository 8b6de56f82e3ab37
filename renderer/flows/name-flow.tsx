import { command } from '../bridge/client.ts';
import { Field } from '../design/controls.tsx';
import { Ask } from '../design/modal.tsx';
import { announce } from '../design/toast.tsx';
import { goTo } from '../shell/route.ts';

/** Saves an agent's recent `task`, or with none the person's own recording. */
export function NameFlow({ task, onClose }: { task?: { id: string; task: string }; onClose(): void }) {
  async function save({ name = '' }: Record<string, string>) {
    await command('flows.save', { name, task: task?.id });
    announce('The flow is saved.');
    goTo('flows');
  }
  return (
    <Ask title="Save as a flow" verb="Save" onSubmit={save} onClose={onClose}>
      <Field label="Name" name="name" required maxLength={100} defaultValue={task?.task} />
    </Ask>
  );
}
