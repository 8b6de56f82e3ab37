import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { createServices } from '../../app/common/services.ts';
import { policy } from '../../app/consent/policy.ts';
import { approvedSetting, controls, gate } from '../../app/consent/services.ts';
import { phones } from '../../app/phones/phones.ts';
import { defineSetting } from '../../app/store/settings.ts';
import { pointOf, touch } from '../demo/by-hand.ts';
import { expectDenied, failure, hosts } from './support.ts';

const start = hosts();
/** The services of a host that starts later on the same folders. */
const restarted = ({ services: { paths, env, shell } }) => createServices({ paths, env, shell });

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

describe('Stop and Pause', () => {
  test('Stop lifts a finger that is down, and holds until Resume, across a restart', async () => {
    const host = await start();
    const { device, owner, call } = host;
    device.launch('Contacts');
    const dragging = expectDenied(call('drag', { x1: 500, y1: 2000, x2: 500, y2: 600, duration: 50 }), 'stopped');
    await vi.waitFor(() => expect(device.fingersDown).toBe(1), 30_000);
    await owner.command('consent.stop');
    await dragging;
    expect(device.fingersDown).toBe(0);
    await expectDenied(call('screen'), 'stopped');
    await expectDenied(call('ask_human', { reason: 'Please resume' }), 'stopped');
    expect(restarted(host).use(controls).stopped.aborted).toBe(true);
    await owner.command('consent.resume');
    await call('home');
    expect(restarted(host).use(controls).stopped.aborted).toBe(false);
  });

  test('Stop takes a waiting prompt down', async () => {
    const { draft, owner, tap } = await start();
    await draft();
    const tapping = expectDenied(tap('Send'), 'stopped');
    await owner.nextPrompt();
    await owner.command('consent.stop');
    await tapping;
    expect((await owner.topic('consent.prompts')).prompts).toEqual([]);
  });

  test('Stop works when it cannot be saved, and a damaged record of it counts as stopped', async () => {
    const host = await start();
    const { services, owner, call } = host;
    await call('home');
    const file = join(services.paths.state, 'controls.json');
    write(file, '{"stopped": fal');
    expect(restarted(host).use(controls).stopped.aborted).toBe(true);
    write(file, '{"version": 99}');
    await expect(owner.command('consent.stop')).rejects.toMatchObject({ name: 'StoreError' });
    await expectDenied(call('home'), 'stopped');
  });

  test('Pause makes agents wait, and they go on at Resume', async () => {
    const { device, owner, call, notices } = await start();
    await owner.command('consent.pause');
    const opening = call('open_app', { name: 'Notes' });
    await vi.waitFor(() => expect(notices.join()).toContain('paused'), 30_000);
    expect(device.page).toBe('home');
    await owner.command('consent.resume');
    await opening;
    expect(device.page).toBe('notes');
  });

  test.each([
    ['Pause', 'consent.pause', {}],
    ['a touch in the live view', 'live.input', { phone: 'demo', action: { type: 'home' } }],
  ])('%s cuts an action that is under way, and says so', async (_what, command, args) => {
    const { device, owner, session } = await start();
    device.launch('Contacts');
    const agent = session();
    const drag = { x1: 500, y1: 2000, x2: 500, y2: 600, duration: 50 };
    const dragging = expectDenied(agent.call('drag', drag), 'paused');
    await vi.waitFor(() => expect(device.fingersDown).toBe(1), 30_000);
    await owner.command(command, args);
    expect((await dragging).message).toContain('partly done');
    expect([device.fingersDown, agent.done]).toEqual([0, [expect.stringContaining('did not finish')]]);
    await owner.command('consent.resume');
    await agent.call('home');
  });

  test("Pause during the gate's last look holds the action, which is judged again at Resume", async () => {
    const { device, phone, owner, draft, tap, notices } = await start();
    await draft();
    const tapping = expectDenied(tap('Send'), 'denied');
    await owner.nextPrompt();
    vi.spyOn(phone, 'locked').mockImplementationOnce(() => owner.command('consent.pause').then(() => false));
    await owner.answer('once');
    await vi.waitFor(() => expect(notices.join()).toContain('paused'), 30_000);
    await owner.command('consent.resume');
    await owner.answer('deny');
    await tapping;
    expect(device.state.sent).toEqual([]);
  });

  test("the person's touch pauses that phone alone, and makes the draft theirs", async () => {
    const { services, owner, call, draft, session, notices } = await start();
    await draft();
    services.use(controls).ownerTouched('demo');
    await session({ selector: { id: 'demo:other' } }).call('home');
    const clearing = expectDenied(call('clear_text'), 'denied');
    await vi.waitFor(() => expect(notices.join()).toContain('paused'), 30_000);
    await owner.command('consent.resume');
    expect((await owner.answer('deny')).kind).toBe('overwrite');
    await clearing;
  });
});

describe('modes', () => {
  test('watch only lets agents read and nothing else', async () => {
    const { owner, call } = await start();
    await owner.command('consent.setPolicy', { mode: 'watch-only' });
    expect(await call('find_text', { query: 'Messages' })).toHaveLength(1);
    await expectDenied(call('home'), 'refused');
    await expectDenied(call('scroll'), 'refused');
    await expect(call('open_app', { name: 'Notes' })).rejects.toThrow(/open Notes/);
  });

  test('asking before every script: once, or for this agent, and risky steps still ask', async () => {
    const { device, owner, session } = await start();
    await owner.command('consent.setPolicy', { mode: 'ask-scripts' });
    const agent = session();
    const begin = () => agent.beginScript('home()', agent.signal, () => {});
    const [, prompt] = await Promise.all([expectDenied(begin(), 'denied'), owner.answer('deny')]);
    expect(prompt).toMatchObject({ kind: 'script', detail: 'home()', grant: 'Allow this agent’s scripts for now' });
    const [end] = await Promise.all([begin(), owner.answer('once')]);
    await agent.call('step', { step: 'Going home' });
    await agent.call('home');
    end();
    const [, lone] = await Promise.all([agent.call('open_app', { name: 'Notes' }), owner.answer('grant')]);
    expect(lone).toMatchObject({ detail: 'open_app(name="Notes")', agent: { step: '' } });
    await agent.call('home');
    await begin();
    touch(device, 'Shop', 'Headphones');
    await Promise.all([expectDenied(agent.call('tap', pointOf(device, 'Buy now')), 'denied'), owner.answer('deny')]);
  });

  test("a grant for scripts covers that agent's later commands, and no other agent's", async () => {
    const { owner, cli } = await start();
    await owner.topic('consent.prompts');
    await owner.command('consent.setPolicy', { mode: 'ask-scripts' });
    const home = async (PH_CLIENT) => (await cli(['press', 'home'], { env: { PH_CLIENT } })).code;
    await Promise.all([home('One'), owner.answer('grant')]);
    expect(await home('One')).toBe(0);
    expect(await Promise.all([home('Two'), owner.answer('deny')])).toMatchObject([3, { kind: 'script' }]);
  });

  test('a damaged policy means watching only, until the owner saves one', async () => {
    const host = await start();
    const file = join(host.services.paths.config, 'consent.json');
    write(file, '{"mode": "ask-risky", "blockedApps": ["Ban');
    const later = restarted(host).use(policy);
    expect(later.topic.getState()).toMatchObject({ mode: 'watch-only', damage: expect.stringContaining(file) });
    later.change({ mode: 'ask-risky' });
    expect(later.topic.getState()).toMatchObject({ mode: 'ask-risky', damage: null });
  });

  test('an agent cannot reach the policy through config', async () => {
    const { call, services } = await start();
    for (const key of ['mode', 'consent.mode', 'stepBudget']) await call('config_set', { key, value: '99' });
    expect(restarted({ services }).use(policy).current).toMatchObject({ mode: 'ask-risky', stepBudget: 1500 });
  });
});

test.each(['shop', 'com.example.shop'])('an app blocked as %s cannot be opened or touched, only left', async (name) => {
  const { device, owner, call, tap } = await start();
  await owner.command('consent.setPolicy', { blockedApps: [name] });
  await expectDenied(call('open_app', { name: 'Shop' }), 'refused');
  await expectDenied(tap('Shop'), 'refused');
  device.launch('Shop');
  await expectDenied(tap('Headphones'), 'refused');
  await expectDenied(call('scroll'), 'refused');
  await call('home');
  await tap('Notes');
  expect(device.page).toBe('notes');
});

test('a blocked app cannot be seen until it is left', async () => {
  const { device, owner, call, phone, services } = await start();
  await owner.command('consent.setPolicy', { blockedApps: ['Shop'] });
  device.launch('Shop');
  for (const name of ['ocr', 'ocr_pixels', 'ui', 'observe', 'screenshot', 'screen_info'])
    await expectDenied(call(name), 'refused');
  await expectDenied(call('wait_for_text', { query: 'Headphones' }), 'refused');
  const action = { type: 'shell', command: 'screencap -p', timeoutMs: 1000 };
  const agent = { name: 'Agent', identity: 'agent', task: '', step: '' };
  const sitting = { agent, phone, screen: services.use(phones).screenOf(phone) };
  const request = { ...sitting, action, signal: new AbortController().signal, notice() {} };
  await expectDenied(
    services.use(gate).pass(request, async () => 'a picture'),
    'refused',
  );
  await call('home');
  expect(JSON.stringify(await call('ocr'))).toContain('Notes');
  device.launch('Shop');
  await call('open_app', { name: 'Notes' });
  expect(device.page).toBe('notes');
});

describe('runaways', () => {
  test('going round in a circle pauses and asks', async () => {
    const { device, owner, call, tap } = await start();
    await owner.command('consent.setPolicy', { loopLimit: 3, thumbnailDays: 0 });
    device.launch('Settings');
    const round = async () => {
      await tap('About phone');
      await call('back');
    };
    for (let count = 0; count < 3; count++) await round();
    const [error, prompt] = await Promise.all([failure(round()), owner.answer('deny')]);
    expect([error.name, prompt.kind]).toEqual(['StateLoopDetectedError', 'loop']);
    await Promise.all([round(), owner.answer('once')]);
    await round();
  });

  test('the step budget asks, and a yes renews it', async () => {
    const { owner, call } = await start();
    await owner.command('consent.setPolicy', { stepBudget: 5 });
    for (let count = 0; count < 5; count++) await call('home');
    const [error] = await Promise.all([failure(call('home')), owner.answer('deny')]);
    expect(error.name).toBe('StepBudgetExceededError');
    await Promise.all([call('home'), owner.answer('once')]);
    for (let count = 0; count < 4; count++) await call('home');
  });

  test('walking the 500-row list trips neither', async () => {
    const { device, call } = await start();
    device.launch('Contacts');
    expect((await call('scroll_collect', { settle: 0 })).items.length).toBeGreaterThanOrEqual(500);
  });
});

describe('ask_human', () => {
  test('it can be resumed, and nothing reads the phone until the person is done', async () => {
    const { owner, call, session, notices } = await start();
    const ask = (timeout) => call('ask_human', { reason: 'Enter your password', timeout });
    expect(await ask(0)).toEqual({ done: false, note: null });
    expect(await ask(0)).toEqual({ done: false, note: null });
    const { handovers } = await owner.topic('consent.handovers');
    expect(handovers).toMatchObject([{ reason: 'Enter your password', phone: { id: 'demo' } }]);
    await expectDenied(call('screenshot'), 'paused');
    const other = session();
    const reading = other.call('screen').finally(() => other.close());
    await vi.waitFor(() => expect(notices.join()).toContain('has the controls'), 30_000);
    await owner.command('consent.handBack', { id: handovers[0].id, done: true, note: 'Signed in' });
    await reading;
    expect(await ask(0)).toEqual({ done: true, note: 'Signed in' });
  });

  test('the person may decline, and with nobody there it fails at once', async () => {
    const host = await start();
    await expectDenied(host.call('ask_human', { reason: 'Unlock' }), 'nobody-attached');
    const { owner } = host;
    const asking = expectDenied(host.call('ask_human', { reason: 'Unlock' }), 'denied');
    const { id } = await owner.topic('consent.handovers', ({ handovers }) => handovers[0]);
    await owner.command('consent.handBack', { id, done: false });
    await asking;
    await host.call('home');
  });
});

test('a guarded setting takes effect once the owner approves that value, and that is remembered', async () => {
  const host = await start();
  const setting = defineSetting({ key: 'tool.path', description: 'A program.', default: 'tool', guarded: true });
  const read = (services = host.services) => approvedSetting(services, setting, services.closing);
  expect(await read()).toBe('tool');
  await host.call('config_set', { key: 'tool.path', value: '/opt/tool' });
  await expectDenied(read(), 'nobody-attached');
  const { owner } = host;
  const [first, second, prompt] = await Promise.all([read(), read(), owner.answer('once')]);
  expect([first, second, prompt.kind]).toEqual(['/opt/tool', '/opt/tool', 'setting']);
  expect(prompt.detail).toContain('/opt/tool');
  expect(await read(restarted(host))).toBe('/opt/tool');
  expect(readFileSync(join(host.services.paths.config, 'approvals.json'), 'utf8')).not.toContain('/opt/tool');
  await host.call('config_set', { key: 'tool.path', value: '/tmp/other' });
  await expectDenied(read(restarted(host)), 'nobody-attached');
});
