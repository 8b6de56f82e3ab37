import { execFileSync } from 'node:child_process';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { packageRoot } from '../../app/common/package-files.ts';
import { demoPhones } from '../../app/phones/demo/kind.ts';
import { startTestHost } from '../support/host.ts';
import { blind } from './by-hand.ts';

const SCRIPT = `# task: tell Sam I am on my way
open_app("Messages"); tap_text("Sam"); tap_text("Message")
type_text("On my way"); tap_ui("Send")
print(wait_for_text("Delivered"))
`;

let host: Awaited<ReturnType<typeof startTestHost>>;
beforeEach(async () => {
  host = await startTestHost();
});
afterEach(() => host.close());

test.each([
  ['its tree', 'tree'],
  ['OCR alone', 'pixels'],
])('a script sends a message by %s', { timeout: 180_000 }, async (_, source) => {
  const kind = host.services.use(demoPhones);
  if (source === 'pixels') blind(await kind.open({}));
  const prompts = host.owner.answerAll('once');
  const stdin = source === 'tree' ? SCRIPT : SCRIPT.replace('tap_ui', 'tap_text');
  expect(await host.cli([], { stdin })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`'source': '${source}'`),
  });
  expect((await kind.device()).state.sent).toEqual([{ to: 'Sam Rivera', text: 'On my way' }]);
  expect(prompts.map(({ kind: asked }) => asked)).toEqual(['send']);
});

test('each name is a phone of its own', async () => {
  await host.call('open_app', { name: 'Notes' }, { selector: { platform: 'demo', serial: 'second' } });
  expect(await host.call('current_app', {}, { selector: { id: 'demo:second' } })).toBe('com.example.notes');
  expect(await host.call('current_app')).toBe('com.android.launcher3');
  expect((await host.services.use(demoPhones).list()).map(({ id }) => id)).toEqual(['demo', 'demo:second']);
  await expect(host.call('current_app', {}, { selector: { id: 'demo:a b' } })).rejects.toMatchObject({
    name: 'BadArgument',
  });
});

test('Settings opens at a section, and refuses one that it lacks', async () => {
  await host.call('open_settings', { section: 'battery' });
  await expect(host.call('open_settings', { section: 'nonsense' })).rejects.toThrow(/no section "nonsense".*wifi/);
  expect((await host.services.use(demoPhones).device()).page).toBe('battery');
});

test('reading the tree loads no graphics library', () => {
  const program = `
    const { DemoDevice } = await import('./app/phones/demo/device.ts');
    const device = new DemoDevice({ animationMs: 0 });
    const { cache } = (await import('node:module')).createRequire(import.meta.url);
    const loaded = () => Object.keys(cache).some((file) => /canvas|lucide|sharp/.test(file));
    device.launch('Messages');
    device.tree();
    const before = loaded();
    await device.render(0.1);
    console.log(JSON.stringify([before, loaded()]));`;
  const output = execFileSync(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', program], {
    cwd: packageRoot,
  });
  expect(JSON.parse(output.toString())).toEqual([false, true]);
});
