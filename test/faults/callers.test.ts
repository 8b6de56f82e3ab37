import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { DRAFT, deviceOf } from '../support/demo.ts';
import { startTestHost } from '../support/host.ts';
import { describeWith } from '../support/programs.ts';
import { mcpTools } from './rig.ts';

let host;
let device;
beforeEach(async () => {
  host = await startTestHost();
  device = await deviceOf(host);
});
afterEach(() => host.close());

const afterGo = 'while not Path("go").exists(): time.sleep(0.01)';
const go = () => writeFileSync(join(host.home, 'go'), '');

test('a caller that never answers does not keep the phone from its owner', async () => {
  let asked;
  const saving = new Promise((resolve) => {
    asked = resolve;
  });
  const stuck = host.session({ saveFile: () => new Promise(asked) });
  const shot = stuck.call('screenshot').catch((error) => error);
  await saving;
  await host.owner.command('live.dismiss', { session: stuck.id });
  expect(await shot).toMatchObject({ name: 'ConsentDenied', data: { reason: 'stopped' } });
  expect(await host.call('connection_state')).toBe('ready');
});

test('a script whose prompt loses its last window exits 3, sends nothing, and the next command works', async () => {
  const prompted = host.owner.nextPrompt();
  const running = host.cli([], { stdin: `//\n${DRAFT} await tapUi('Send');` });
  await prompted;
  host.owner.close();
  const { code, stderr } = await running;
  expect(stderr).toMatch(/ConsentDenied: .*nobody is attached[\s\S]*Already done/);
  expect([code, device.focusedText]).toEqual([3, 'On my way']);
  expect((await host.cli(['press', 'home'])).code).toBe(0);
});

test("a notice reaches an MCP agent in the tool's result", async () => {
  const tool = await mcpTools(host.env);
  const [, sent] = await Promise.all([host.owner.answer('once'), tool('get_clipboard')]);
  expect(sent).toMatchObject({ status: 'success', notices: expect.stringMatching(/owner/) });
  expect(await tool('press_key', { key: 'home' })).not.toHaveProperty('notices');
});

describeWith(['python3'], 'a Python script', () => {
  test('that is stuck in a callback does not keep the phone from its owner', async () => {
    const stdin = `def stuck(boxes):\n  print("stuck")\n  ${afterGo}\nscroll_until(stuck)`;
    const running = host.cli([], { stdin });
    await running.printed('stuck');
    const { session } = await host.owner.topic('live.agents', (agents) => agents[0]);
    await host.owner.command('live.dismiss', { session });
    expect(await host.call('connection_state')).toBe('ready');
    go();
    expect(await running).toMatchObject({ code: 3, stderr: expect.stringMatching(/took the phone back/) });
  });

  test('that was between calls at Stop does not go on after Resume', async () => {
    const running = host.cli([], { stdin: `home()\nprint("between")\n${afterGo}\nopen_app("Settings")` });
    await running.printed('between');
    await host.owner.command('consent.stop');
    await host.owner.command('consent.resume');
    go();
    expect(await running).toMatchObject({ code: 3, stderr: expect.stringMatching(/pressed Stop/) });
    expect(device.currentApp).toMatch(/launcher/);
  });

  test.each(['time.sleep(600)', 'while True:\n  try: screen()\n  except Exception: pass'])(
    'is ended by Stop, and says what it had done: %s',
    async (rest) => {
      const running = host.cli([], { stdin: `home(); home()\nprint("between")\n${rest}` });
      await running.printed('between');
      await host.owner.command('consent.stop');
      const stderr = expect.stringMatching(/pressed Stop[\s\S]*- Go to the home screen \(2 times\)\n$/);
      expect(await running).toMatchObject({ code: 3, stderr });
    },
  );

  test.each(['stdout', 'stderr'])('that writes to %s without end over MCP is stopped', async (stream) => {
    mkdirSync(host.env.PH_AGENT_WORKSPACE);
    await host.owner.command('settings.set', { key: 'mcp.python', value: true });
    const tool = await mcpTools(host.env);
    const code = `import sys\nwhile True: sys.${stream}.write("x" * 100000)`;
    expect(await tool('exec', { language: 'python', code })).toMatchObject({
      success: false,
      stderr: expect.stringMatching(/printed more than 16 MB/),
    });
    expect(await tool('exec', { code: 'print(1)' })).toMatchObject({ output: '1\n' });
  });
});
