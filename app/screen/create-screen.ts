import { HarnessError } from '../common/errors.ts';
import type { Services } from '../common/services.ts';
import { sleep } from '../common/time.ts';
import type { PhoneEyes } from '../phones/phone.ts';
import type { Reading } from './model.ts';
import type { Screen } from './screen.ts';

const POLL_MS = 50;

export function createScreen(phone: PhoneEyes, _services: Services): Screen {
  let last: Reading | undefined;
  const screen: Screen = {
    get last() {
      return last;
    },
    async read({ signal }) {
      const at = performance.now();
      const tree = await (phone.tree ?? phone.recognise)?.call(phone, signal);
      if (!tree) throw new HarnessError('Unsupported', `${phone.info.backend} cannot 'screen.text'`);
      last = { ...tree, hasTree: Boolean(phone.tree), at };
      return last;
    },
    capture: (signal) => phone.capture(signal),
    async until(test, { signal, timeoutMs }) {
      for (const end = performance.now() + timeoutMs; ; await sleep(POLL_MS, signal)) {
        const found = test(await screen.read({ signal }));
        if (found || performance.now() >= end) return found || undefined;
      }
    },
    async settle({ signal, timeoutMs }) {
      let before: Buffer | undefined;
      for (const end = performance.now() + timeoutMs; performance.now() < end; await sleep(POLL_MS, signal)) {
        const now = await (await phone.capture(signal)).rgba();
        if (before?.equals(now)) return true;
        before = now;
      }
      return false;
    },
    touched() {},
    close() {},
  };
  return screen;
}
