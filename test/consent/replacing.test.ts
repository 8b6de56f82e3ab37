import { expect, test } from 'vitest';
import { touch } from '../demo/by-hand.ts';
import { expectDenied, hosts } from './support.ts';

const start = hosts();
const REPLACING = [
  ['type_text', { replace: true }],
  ['type_into', {}],
];

async function expectRefusedUntouched(host, name, args) {
  const before = host.device.focusedText;
  const asked = host.owner.answerAll('once');
  await expectDenied(host.call(name, args), 'refused');
  expect([host.device.focusedText, asked.map(({ sentence }) => sentence)]).toEqual([before, []]);
}

test.each(REPLACING)('%s refuses a mask before it erases anything', async (name, args) => {
  const host = await start();
  touch(host.device, 'Notes', 'Groceries', 'Oat milk');
  await expectRefusedUntouched(host, name, { ...args, text: '[masked card]' });
});

test.each(REPLACING)(
  '%s in a filled password field is refused with no prompt and nothing erased',
  async (name, args) => {
    const host = await start();
    touch(host.device, 'Account', 'Password');
    host.device.type('ownerpw');
    await expectRefusedUntouched(host, name, { ...args, text: 'hunter2' });
  },
);
