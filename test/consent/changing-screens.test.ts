import { describe, expect, test } from 'vitest';
import { gate } from '../../app/consent/services.ts';

import { phones } from '../../app/phones/phones.ts';
import { pointOf, touch } from '../demo/by-hand.ts';
import { expectDenied, failure, hosts } from './support.ts';

const start = hosts();

test('a swipe up to pay asks though the agent has not read that page', async () => {
  const restyle = (view) =>
    view.id === 'place_order'
      ? { ...view, text: 'Swipe up to pay', onTap: undefined, onSwipe: view.onTap }
      : { ...view, children: view.children?.map(restyle) };
  const { device, owner, call, tap } = await start({ device: { restyle } });
  touch(device, 'Shop', 'Headphones');
  await Promise.all([tap('Buy now'), owner.answer('once')]);
  const { x, y } = pointOf(device, 'Swipe up');
  const dragging = expectDenied(call('drag', { x1: x, y1: y, x2: x, y2: y - 600 }), 'denied');
  expect(await owner.answer('deny')).toMatchObject({ kind: 'pay' });
  await dragging;
  expect(device.state.orders).toEqual([]);
});

test('a prompt says which way a switch goes, and is void if it has flipped', async () => {
  const { device, owner, tap } = await start();
  touch(device, 'Settings', 'Network');
  const tapping = expectDenied(tap('Airplane'), 'screen-changed');
  expect((await owner.nextPrompt()).sentence).toMatch(/, to turn it on\.$/);
  device.update(({ switches }) => Object.assign(switches, { 'Airplane mode': true }));
  await owner.answer('once');
  await tapping;
  expect(device.state.switches['Airplane mode']).toBe(true);
});

test('an approval that is void leaves no grant', async () => {
  const { device, owner, draft, tap } = await start();
  await draft();
  const tapping = expectDenied(tap('Send'), 'screen-changed');
  await owner.nextPrompt();
  device.type(' to resign');
  await owner.answer('grant');
  await tapping;
  await Promise.all([expectDenied(tap('Send'), 'denied'), owner.answer('deny')]);
  expect(device.state.sent).toEqual([]);
});

test('restarting an app asks while the owner has text in it', async () => {
  const { device, owner, call } = await start();
  touch(device, 'Notes', 'Groceries', 'Oat milk');
  device.type(', and a cake');
  const opening = expectDenied(call('open_app', { name: 'Notes', fresh: true }), 'denied');
  expect(await owner.answer('deny')).toMatchObject({ kind: 'overwrite' });
  await opening;
  expect(device.focusedText).toMatch(/cake$/);
});

test('the same message by another route is a repeat', async () => {
  const { owner, call, draft, tap } = await start();
  await draft('On my way');
  await Promise.all([tap('Send'), owner.answer('once')]);
  const again = failure(call('type_text', { text: 'On my way\n' }));
  expect(await owner.answer('deny')).toMatchObject({ repeat: true });
  await again;
});

describe('a blocked app', () => {
  test('is not pictured or touched in the half of a split screen that has no focus', async () => {
    const { device, owner, call, phone, tap, log } = await start();
    device.launch('Messages');
    const { tree } = phone;
    phone.currentApp = async () => 'com.example.notes';
    phone.tree = async (signal) => {
      const { elements, ...rest } = await tree(signal);
      const upper = { ...elements[0], app: 'com.example.notes', rect: { left: 0, top: 0, right: 1080, bottom: 300 } };
      return { ...rest, app: upper.app, elements: [...elements, upper] };
    };
    await owner.command('consent.setPolicy', { blockedApps: ['Messages'] });
    await expectDenied(call('screenshot'), 'refused');
    await expectDenied(tap('Harbour Bank'), 'refused');
    expect((await log())[0].summary).toBe('Tap "Harbour Bank" in Messages');
  });

  test('is not opened by a link of its kind', async () => {
    const { device, owner, call } = await start();
    await owner.command('consent.setPolicy', { blockedApps: ['Browser'] });
    await expectDenied(call('open_url', { url: 'https://example.com' }), 'refused');
    expect(device.state.visited).toEqual([]);
  });

  test('cannot be reached and dumped in one shell line', async () => {
    const { owner, phone, services } = await start();
    await owner.command('consent.setPolicy', { blockedApps: ['Shop'] });
    const agent = { name: 'Agent', identity: 'agent', task: '', step: '' };
    const request = {
      agent,
      phone,
      screen: services.use(phones).screenOf(phone),
      signal: services.closing,
      notice() {},
    };
    const run = (command) =>
      services.use(gate).pass({ ...request, action: { type: 'shell', command, timeoutMs: 1000 } }, async () => 'ran');
    await expectDenied(run('input keyevent BACK; uiautomator dump /dev/tty'), 'refused');
    expect(await run('uiautomator dump /dev/tty; input keyevent BACK')).toMatchObject({ result: 'ran' });
  });
});
