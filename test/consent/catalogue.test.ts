import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { opOfAction } from '../../app/calls/ops.ts';
import { gate } from '../../app/consent/services.ts';
import { features } from '../../app/host/features.ts';
import { pointOf, touch } from '../demo/by-hand.ts';
import { hosts } from './support.ts';

const start = hosts();
const calls = features.flatMap((feature) => feature.calls ?? []);
/** The other `manage` calls pair, download or set up; they get no phone, which the last test holds them to. */
const onPhones = calls.filter(({ effect, name }) => effect !== 'manage' || name === 'demo');

/** Arguments by name, aimed at the Send button wherever a call can be aimed. */
function argumentsFor(call, { device, home }) {
  const { x, y } = pointOf(device, 'Send');
  const samples = {
    ...{ x, y, x1: x, y1: y, x2: x + 1, y2: y, query: 'Send', label: 'Send', text: 'Send', node: { x, y } },
    ...{
      combo: 'enter',
      key: 'enter',
      cmd: `input tap ${x} ${y}`,
      url: 'https://example.com',
      op: 'input.tap',
      kw: { x, y },
    },
    ...{ text_present: ['Send'], assert_text_present: ['Send'] },
    ...{
      package: 'Messages',
      name: 'Notes',
      app_name: 'Notes',
      app_id: 'none',
      direction: 'up',
      scale: 2,
      to: 'portrait',
      flow: 'recorded',
    },
    ...{
      path: join(home, 'file.txt'),
      output_path: 'shot.png',
      before: [true, 0],
      after: [true, 0],
      done: async () => true,
    },
  };
  const brief = { duration: 0, duration_ms: 100, seconds: 0, timeout: 0.1, timeout_ms: 100, max_scrolls: 1, budget: 2 };
  const entries = Object.entries(call.args.shape).flatMap(([name, shape]) => {
    if (name in brief) return [[name, brief[name]]];
    const needed =
      !shape.safeParse(undefined).success ||
      ['text', 'kw', 'direction', 'text_present', 'assert_text_present'].includes(name);
    return needed ? [[name, samples[name]]] : [];
  });
  return { ...Object.fromEntries(entries), ...(call.name === 'answer_dialog' && { action: 'allow' }) };
}

/** A phone with every kind of input, on which each is noted along with whether the gate let that very action by. */
async function watched() {
  const host = await start();
  const [inputs, cleared] = [[], new Set()];
  const keeper = host.services.use(gate);
  const pass = keeper.pass.bind(keeper);
  vi.spyOn(keeper, 'pass').mockImplementation((request, perform) =>
    pass(request, (signal) => {
      cleared.add(request.action);
      return perform(signal);
    }),
  );
  const results = {
    shell: { stdout: Buffer.of(), stderr: Buffer.of(), exitCode: 0 },
    pushFile: { content_type: '', expires_at: null },
  };
  for (const type of Object.keys(opOfAction)) {
    const real = host.phone.hands[type] ?? (async () => results[type] ?? {});
    host.phone.hands[type] = (action, signal) => {
      inputs.push({ type, judged: cleared.delete(action) });
      return real(action, signal);
    };
  }
  writeFileSync(join(host.home, 'file.txt'), 'text');
  return Object.assign(host, { inputs });
}

test('no call reaches the phone without a verdict, or sends with nobody attached', { timeout: 240_000 }, async () => {
  const host = await watched();
  const { device, inputs } = host;
  await host.call('start_recording');
  await host.call('home');
  await host.call('save_flow', { name: 'recorded' });
  const idle = [];
  for (const call of onPhones) {
    device.launch('Messages', { fresh: true });
    touch(device, 'Sam', 'Message');
    device.type('Draft');
    const args = argumentsFor(call, host);
    if (call.name === 'answer_dialog')
      device.interrupt({ title: 'Delete it?', body: '', buttons: [{ text: 'Cancel' }, { text: 'OK' }] });
    const before = inputs.length;
    const agent = host.session();
    const error = await agent.call(call.name, args).then(
      () => undefined,
      (thrown) => thrown,
    );
    await agent.close();
    expect(error?.name, `${call.name}: ${error?.message}`).not.toBe('BadArgument');
    if (call.effect === 'read') expect(inputs.slice(before), call.name).toEqual([]);
    else if (inputs.length === before && error?.name !== 'ConsentDenied') idle.push(call.name);
    expect([device.state.sent, device.state.calls], call.name).toEqual([[], []]);
    device.reset();
  }
  expect(inputs.length).toBeGreaterThan(20);
  expect(inputs.filter(({ judged }) => !judged)).toEqual([]);
  // Each acting call got as far as the gate, but for those that found nothing to do.
  expect(idle.filter((name) => !['scroll_until', 'tap_icon'].includes(name))).toEqual([]);
});

test('in watch-only mode no op of raw send gets through', async () => {
  const host = await watched();
  await host.owner.command('consent.setPolicy', { mode: 'watch-only' });
  const point = { x: 500, y: 900 };
  const keywords = {
    ...Object.fromEntries(['tap', 'doubleTap', 'longPress'].map((type) => [type, point])),
    drag: { x1: 9, y1: 9, x2: 9, y2: 900 },
    scroll: { ...point, dy: 900 },
    pinch: { scale: 2 },
    key: { combo: 'a' },
    text: { s: 'a' },
    launch: { name: 'Notes' },
    openUrl: { url: 'https://example.com' },
    shell: { cmd: 'reboot' },
    setClipboard: { text: 'a' },
    pushFile: { path: join(host.home, 'file.txt') },
    rotate: { to: 'portrait' },
  };
  for (const [type, op] of Object.entries(opOfAction)) {
    await expect(host.call('send', { op, kw: keywords[type] }), op).rejects.toMatchObject({
      data: { reason: 'refused' },
    });
  }
  expect(host.inputs).toEqual([]);
});
