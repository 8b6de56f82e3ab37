import { expect, test } from 'vitest';
import { Stretch } from '../../app/consent/runaways.ts';

const SCREEN = { elements: [] };

function limitsMet(command, limits) {
  const stretch = new Stretch();
  const action = { type: 'shell', command, timeoutMs: 1000 };
  return Array.from({ length: 4 }, () => stretch.take(action, SCREEN, { stepBudget: 99, loopLimit: 99, ...limits }));
}

test.each(['getprop sys.boot_completed', 'dumpsys window | grep mCurrentFocus', 'uiautomator dump /dev/tty'])(
  'polling with `%s` is neither a loop nor a step',
  (command) => expect(limitsMet(command, { stepBudget: 2, loopLimit: 2 }).filter(Boolean)).toEqual([]),
);

test('a line that also acts is both', () => {
  const command = 'getprop ro.serialno; input tap 5 5';
  expect(limitsMet(command, { loopLimit: 3 })).toEqual([undefined, undefined, undefined, 'loop']);
  expect(limitsMet(command, { stepBudget: 3 })).toEqual([undefined, undefined, undefined, 'budget']);
});
