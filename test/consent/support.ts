import { afterEach, expect } from 'vitest';
import { demoPhones } from '../../app/phones/demo/kind.ts';
import { phones } from '../../app/phones/phones.ts';
import { pointOf, touch } from '../demo/by-hand.ts';
import { startTestHost } from '../support/host.ts';

/** Gives the function that starts a host on an instant demo phone. Each such host ends with its test. */
export function hosts() {
  const started = [];
  afterEach(async () => {
    for (const host of started.splice(0).reverse()) await host.close();
  });
  return async ({ env = {}, device: options = {} } = {}) => {
    const host = await startTestHost({ env: { PHONE_HARNESS_DEMO_ANIMATION_MS: '0', ...env } });
    started.push(host);
    const now = () => new Date(2030, 0, 1, 9, 41);
    const device = await host.services.use(demoPhones).device('', { blink: false, now, ...options });
    const phone = await host.services.use(phones).open({ id: 'demo' }, new AbortController().signal);
    return Object.assign(host, {
      device,
      phone,
      tap: (label) => host.call('tap', pointOf(device, label)),
      /** Opens the chat with Sam, with a draft that the agent typed. */
      async draft(text = 'On my way') {
        device.launch('Messages', { fresh: true });
        touch(device, 'Sam', 'Message');
        await host.call('type_text', { text });
      },
      log: (query = {}) => host.owner.command('activity.search', query),
    });
  };
}

/** What a promise rejects with. It can be awaited later without counting as unhandled. */
export function failure(promise) {
  return promise.then(
    () => new Error('It went through'),
    (error) => error,
  );
}

export async function expectDenied(promise, reason) {
  const error = await promise.catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'ConsentDenied', data: { reason } });
  return error;
}
