import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { deviceOf } from '../support/demo.ts';
import { startTestHost } from '../support/host.ts';
import { mcpTools } from './rig.ts';

const LABEL = 'Odd \x1b]0;t\x07\x1b[2J\x9b \u202egpj $(touch ran) <b>';
const ACTIVE = /[^\P{Cc}\n]|\u202e|\\u(001b|0007|009b|202e)/u;

test('a label with escapes, overrides and shell syntax is inert in commands, errors, tools and the log', async () => {
  const host = await startTestHost();
  onTestFinished(() => host.close());
  const device = await deviceOf(host);
  device.state.notes.unshift({ title: LABEL, body: 'one' }, { title: LABEL, body: 'two' });
  const tool = await mcpTools(host.env);
  const script = `// task: ${LABEL}\nprint(await findText('Odd')); await tapText('Odd'); await tapText('Absent');`;

  const shown = [];
  for (const [args, stdin] of [[['launch', 'Notes']], [['observe', '--json']], [['tap', 'Odd']], [[], script]]) {
    const { stdout, stderr } = await host.cli(args, { stdin });
    shown.push(stdout + stderr);
  }
  await tool('open_app', { app_name: 'Notes', stop_existing: true });
  shown.push(JSON.stringify(await tool('observe')), JSON.stringify(await tool('tap', { text: 'Odd' })));
  shown.push(readFileSync(join(host.home, 'state', 'activity', 'current.jsonl'), 'utf8'));
  for (const text of shown) {
    expect(text).toContain('$(touch ran)');
    expect(text).not.toMatch(ACTIVE);
  }
  expect(existsSync(join(host.home, 'ran'))).toBe(false);
});
