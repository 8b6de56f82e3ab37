import { expect, test } from 'vitest';
import { touch } from '../demo/by-hand.ts';
import { type Capabilities, eventually, type Rig } from './rig.ts';

const denied = (reason) => ({ name: 'ConsentDenied', data: { reason } });

export function consentCases(rig: Rig, can: Capabilities): void {
  const tapSend = () => rig.call(can.tree ? 'tap_ui' : 'tap_text', { query: 'Send' });

  /** With nobody attached, so any question on the way would fail it. */
  async function draft() {
    await rig.call('open_app', { name: 'Messages' });
    await rig.call('tap_text', { query: 'Sam' });
    await rig.call('tap_text', { query: 'Message' });
    await rig.call('type_text', { text: 'On my way' });
    await eventually(() => rig.device.focusedText).toBe('On my way');
  }

  test('a message is drafted unasked, and sent only when the owner allows it', async () => {
    const { call, device, host } = rig;
    await draft();
    await expect(tapSend()).rejects.toMatchObject(denied('nobody-attached'));

    const refusal = host.owner.answer('deny');
    await expect(call('tap', rig.where('Send'))).rejects.toMatchObject(denied('denied'));
    expect((await refusal).sentence).toMatch(/send/i);
    await Promise.all([
      host.owner.answer('deny'),
      expect(call('press', { combo: 'enter' })).rejects.toMatchObject(denied('denied')),
    ]);
    expect([device.state.sent, device.focusedText]).toEqual([[], 'On my way']);

    await Promise.all([host.owner.answer('once'), tapSend()]);
    expect((await call('wait_for_text', { query: 'Delivered', timeout: 30 })).text).toMatch(/Delivered/);
    expect(device.state.sent).toEqual([{ to: 'Sam Rivera', text: 'On my way' }]);
  });

  test('an order and a deletion never reach the phone with nobody attached', async () => {
    const { call, device } = rig;
    await rig.stage('Shop', 'Place order', () => touch(device, 'Headphones', 'Buy now'));
    await expect(call('tap_text', { query: 'Place order' })).rejects.toMatchObject(denied('nobody-attached'));
    await rig.stage('Notes', 'cannot be undone', () => touch(device, 'Groceries', 'Delete'));
    await expect(call('tap_text', { query: 'Delete', exact: true })).rejects.toMatchObject(denied('nobody-attached'));
    expect([device.state.orders.length, device.state.notes.length]).toEqual([0, 3]);
  });

  test('typing into a password field is refused', async () => {
    await rig.stage('Account', 'Welcome back');
    await rig.call('tap_text', { query: 'Password' });
    await eventually(() => rig.device.focusedText).toBe('');
    await expect(rig.call('type_text', { text: 'hunter2' })).rejects.toMatchObject(denied('refused'));
    expect(rig.device.focusedText).toBe('');
  });

  if (can.lock) {
    test('a locked phone says so and takes no input', async () => {
      const { call, device } = rig;
      device.lock();
      await eventually(() => call('connection_state')).toBe('locked');
      await expect(call('tap', rig.at(0.5, 0.5))).rejects.toThrow(/locked/i);
      expect(rig.received('tap')).toEqual([]);
      device.unlock();
      await eventually(() => call('connection_state')).toBe('ready');
    });
  }
}
