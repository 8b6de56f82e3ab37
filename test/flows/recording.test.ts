import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { demoPhones } from '../../app/phones/demo/kind.ts';
import { centreOf } from '../../app/screen/model.ts';
import { pointOf, touch } from '../demo/by-hand.ts';
import { startTestHost } from '../support/host.ts';
import { TASKS } from './trial.ts';

let host: Awaited<ReturnType<typeof startTestHost>>;
let device: Awaited<ReturnType<ReturnType<typeof demoPhones>['device']>>;

beforeEach(async () => {
  host = await startTestHost({ env: { PHONE_HARNESS_DEMO_ANIMATION_MS: '0' } });
  device = await host.services.use(demoPhones).device();
});
afterEach(() => host.close());

const input = (action) => host.owner.command('live.input', { phone: 'demo', action });
const click = (label) => input({ type: 'tap', ...pointOf(device, label) });
const traceOf = (id) => host.owner.command('flows.export', { id, format: 'trace' });
const saved = async () => (await host.owner.topic('flows.saved')).flows;
const ended = () => host.owner.topic('flows.latest', ({ run }) => run?.state !== 'running' && run);

async function typeEach(text) {
  for (const char of text) await input({ type: 'text', text: char });
}

async function tapKeys(...keys) {
  for (const key of keys) await input({ type: 'tap', ...centreOf(device.keyRect(key)) });
}

async function byOwner(name, work) {
  await host.owner.command('flows.record', { phone: 'demo' });
  await work();
  const id = await host.owner.command('flows.save', { name });

  device.reset();
  return id;
}

async function byAgent(steps) {
  for (const [call, args] of steps) await host.call(call, args);
}

const note = (text) => [...TASKS['new note'].slice(0, 3), ['type_text', { text }], TASKS['new note'].at(-1)];

describe("the owner's own clicks", () => {
  test('become a flow that runs with one click, and still asks before it sends', async () => {
    const id = await byOwner('Tell Sam', async () => {
      for (const label of ['Messages', 'Sam', 'Message']) await click(label);
      await typeEach('On my wat');
      await input({ type: 'key', combo: 'backspace' });
      await typeEach('y');
      await click('Send');
    });
    const steps = ["Tap 'Messages'", "Tap 'Sam Rivera'", "Tap 'Message'", "Type 'On my way'", "Tap 'Send'"];
    expect(await saved()).toMatchObject([{ id: 'tell-sam', name: 'Tell Sam', by: '', steps }]);

    await host.owner.command('flows.run', { id, phone: 'demo' });
    await expect(host.owner.command('flows.run', { id, phone: 'demo' })).rejects.toMatchObject({ name: 'PhoneBusy' });
    await host.owner.answer('deny');
    expect(await ended()).toMatchObject({ state: 'stopped', step: 4, problem: expect.stringMatching(/step 5 of 5/) });
    expect(device.state.sent).toEqual([]);

    device.reset();
    await host.owner.command('flows.run', { id, phone: 'demo' });
    await host.owner.answer('once');
    expect(await ended()).toMatchObject({ state: 'done' });
    expect(device.state.sent).toEqual([{ to: 'Sam Rivera', text: 'On my way' }]);
  });

  test("on the phone's keyboard are kept as the text that they typed", async () => {
    touch(device, 'Messages', 'Sam', 'Message');
    await byOwner('Keys', () => tapKeys('h', 'x', 'backspace', 'i', 'enter', 'o', 'k'));
    expect((await saved())[0].steps).toEqual(["Type 'hi'", 'Press enter', "Type 'ok'"]);
  });

  test('never keep a password or a code: replay hands the phone over', async () => {
    const id = await byOwner('Sign in', async () => {
      for (const label of ['Account', 'Email']) await click(label);
      await typeEach('me@example.com');
      await click('Password');
      await typeEach('hunter');
      await tapKeys('z', 'q');
      for (const label of ['Sign in', 'Verification code']) await click(label);
      await typeEach('482913');
      await click('Verify');
    });
    const trace = await traceOf(id);
    expect(trace).not.toMatch(/me@example|hunter|482913/);
    expect((await saved())[0].steps.slice(2, 6)).toEqual([
      "Type '{{email}}'",
      "Tap 'Password'",
      'Ask the owner: Fill in "Password"',
      "Tap 'Sign in'",
    ]);
    expect(readFileSync(join(host.home, 'config', 'secrets.json'), 'utf8')).not.toMatch(/hunter|482913/);

    host.owner.answerAll('once');
    await host.owner.command('flows.run', { id, phone: 'demo' });
    // The second time, the person also presses the button that the flow was about to.
    for (const text of ['hunter2\n', '135790']) {
      const handover = await host.owner.topic('consent.handovers', ({ handovers }) => handovers[0]);
      device.type(text);
      await host.owner.command('consent.handBack', { id: handover.id, done: true });
    }
    expect(await ended()).toMatchObject({ state: 'done' });
    expect(device.state.signedInAs).toBe('me@example.com');
  });

  test('are not lost to a second Record, or to a Save that fails', async () => {
    await host.owner.command('flows.record', { phone: 'demo' });
    await expect(host.owner.command('flows.save', { name: 'Empty' })).rejects.toThrow(/nothing to save/);
    await click('Notes');
    await expect(host.owner.command('flows.record', { phone: 'demo' })).rejects.toThrow(/under way/);
    expect(await host.owner.topic('flows.recording')).toEqual({ phone: 'demo', steps: 1 });
    await host.owner.command('flows.discard');
    expect([await host.owner.topic('flows.recording'), await saved()]).toEqual([{ phone: null, steps: 0 }, []]);
  });
});

describe("an agent's task", () => {
  test('can be saved by the owner afterwards, and each task is its own', async () => {
    const session = host.session({ name: 'Claude' });
    for (const task of ['about', 'trail']) {
      session.claim({ task });
      for (const [call, args] of [['home', {}], ...TASKS[task]]) await session.call(call, args);
    }
    const { tasks } = await host.owner.topic('flows.recent');
    expect(tasks).toMatchObject([{ task: 'trail', agent: 'Claude', steps: 5 }, { task: 'about' }]);
    await host.owner.command('flows.save', { name: 'About', task: tasks[1].id });
    expect((await saved())[0]).toMatchObject({ by: 'Claude', steps: expect.arrayContaining(["Tap 'About phone'"]) });
  });

  test("keeps private values as parameters, which only the owner's runs take from the store", async () => {
    const text = 'ann@example.com +44 7700 900123';
    await byAgent(note(text));
    const { path, parameters } = await host.call('save_flow', { name: 'Note' });
    expect([parameters, readFileSync(path, 'utf8').match(/ann@|7700/)]).toEqual([['email', 'phone'], null]);

    device.reset();
    await expect(host.call('replay', { flow: 'Note' })).rejects.toMatchObject({ data: { missing: parameters } });
    await expect(host.call('replay', { flow: 'Note', parameters: ['mail=x'] })).rejects.toThrow(/takes email, phone/);
    expect(device.log).toEqual([]);
    await host.call('replay', { flow: 'Note', parameters: ['email=a=b'] }, { io: { input: async () => 'asked' } });
    expect(device.state.notes[0].title).toBe('a=b asked');

    await host.owner.command('flows.run', { id: 'note', phone: 'demo' });
    await ended();
    expect(device.state.notes[0].title).toBe(text);

    await host.owner.command('flows.delete', { id: 'note' });
    expect(readFileSync(join(host.home, 'config', 'secrets.json'), 'utf8')).not.toContain('ann@');
    expect(await saved()).toEqual([]);
  });

  test('never replaces a saved flow or names its file, and a damaged one hides no other', async () => {
    for (const name of ['../Home', 'home']) {
      await byAgent([
        ['open_app', { name: 'Notes' }],
        ['start_recording', {}],
        ['home', {}],
      ]);
      expect(await host.call('save_flow', { name })).toMatchObject({ steps: 1 });
    }
    const folder = join(host.home, 'config', 'flows');
    expect(readdirSync(folder).sort()).toEqual(['home-2.trace.jsonl', 'home.trace.jsonl']);
    writeFileSync(join(folder, 'torn.trace.jsonl'), '{"trace":');
    expect((await host.call('list_flows')).map(({ problem }) => problem)).toEqual([
      null,
      null,
      expect.stringMatching(/line 1/),
    ]);
    mkdirSync(join(folder, 'folder.trace.jsonl'));
    await expect(host.call('replay', { flow: 'folder' })).rejects.toMatchObject({ name: 'TraceError' });
    await expect(host.call('replay', { flow: 'absent' })).rejects.toMatchObject({ name: 'FileNotFound' });
  });
});

describe('from the command line', () => {
  const title = 'It\'s "5" \\ $x {{y}} é😀';

  test('a script is recorded, listed and replayed', async () => {
    const script = '// task: look\nawait openApp("Settings"); await tapText("About phone");';
    expect(await host.cli([], { stdin: script })).toMatchObject({ code: 0 });
    expect((await host.cli(['record', 'save', 'Look', '-o', 'look.trace.jsonl'])).stdout).toMatch(/'Look' \(2 steps\)/);
    const again = await host.cli(['replay', 'look.trace.jsonl', '--self-heal']);
    expect(again).toMatchObject({ code: 0, stderr: expect.stringContaining("2/2 Tap 'About phone'") });
    expect(device.log.filter(({ target }) => target === 'About phone')).toHaveLength(2);

    writeFileSync(join(host.home, 'bad.trace.jsonl'), 'hello');
    expect(await host.cli(['replay', 'bad.trace.jsonl'])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/line 1/),
    });
  });

  test.each(['typescript', 'python'])('a flow exported as %s does the same', async (format) => {
    await byAgent([...note(`${title} ann@example.com`), ['long_press', { x: 540, y: 450 }]]);
    await host.call('save_flow', { name: 'Odd\nname' });
    const { stdout: script } = await host.cli(['flows', 'export', 'odd-name', '--format', format]);
    device.reset();
    expect(await host.cli([], { stdin: script })).toMatchObject({ code: 1, stderr: expect.stringMatching(/Fill in/) });
    expect(await host.cli([], { stdin: script.replace('""', '"bo@example.com"') })).toMatchObject({ code: 0 });
    expect([device.state.notes[0].title, device.log.at(-1).type]).toEqual([`${title} bo@example.com`, 'longPress']);
  });
});
