import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { mirroredPhone } from '../../app/phones/mirroring/phone.ts';
import { eventually } from '../conformance/rig.ts';
import { conformance } from '../conformance/suite.ts';
import { SCREENS } from '../simulators/mirroring/mirroring-app.ts';
import { startX11Desktop } from '../simulators/mirroring/x11-desktop.ts';
import { startTestHost } from '../support/host.ts';
import { describeWith } from '../support/programs.ts';

const can = {
  tree: false,
  back: false,
  recents: true,
  shell: false,
  unicode: true,
  currentApp: false,
  listApps: false,
  lock: false,
  openUrl: false,
  clipboard: false,
  pinch: false,
};

async function start() {
  const desktop = await startX11Desktop();
  return { desktop, host: await startTestHost(desktop.hostOptions), device: desktop.device, stop: desktop.close };
}

describeWith(['Xvfb'], 'in a real window, with real capture, OCR and input', () => {
  conformance('iPhone Mirroring', { start, can });

  describe('while the desktop changes', { timeout: 180_000 }, () => {
    let [desktop, host, device, mac] = [];
    beforeAll(async () => {
      ({ desktop, host, device } = await start());
      ({ mac } = desktop);
    });
    afterAll(async () => {
      await host.close();
      await desktop.close();
    });

    test('a task goes on after the window is moved, and after "iPhone in Use"', async () => {
      const agent = host.session();
      await agent.call('tap_icon', { label: 'Notes' });
      await agent.call('wait_for_text', { query: 'Groceries', timeout: 60 });
      Object.assign(mac.window, { x: 20, y: 110 });
      await desktop.arrange();
      expect(await agent.call('tap_text', { query: 'Groceries' })).toMatchObject({
        x: expect.toSatisfy((x) => x < 267),
      });
      await eventually(() => device.page).toBe('note');

      mac.app.show(SCREENS.inUse);
      mac.app.received = [];
      await expect(agent.call('type_text', { text: 'x' })).rejects.toThrow(/iPhone in Use.*Lock the iPhone/);
      expect([mac.app.received, mac.calls.includes('pressButton')]).toEqual([[], false]);
      await agent.call('ensure_device');
      await agent.call('home');
      await eventually(() => device.page).toBe('home');
      await agent.close();
    });

    test("a window of the host's own in front gets no click and no key", async () => {
      const phone = host.services.use(mirroredPhone);
      const at = { x: mac.window.x + 100, y: mac.window.y + 100 };
      mac.activePid = mac.open({
        pid: process.pid,
        owner: 'Popup',
        layer: 3,
        x: at.x - 50,
        y: at.y - 50,
        w: 200,
        h: 200,
      }).pid;
      await desktop.arrange();
      const { signal } = new AbortController();
      const attempts = await Promise.allSettled([
        phone.hands.tap(at, signal),
        phone.hands.key({ combo: 'enter' }, signal),
      ]);
      for (const { reason } of attempts) expect(reason.message).toMatch(/a window of Popup is in front/);
      await desktop.arrange();
      expect(mac.strays).toEqual([]);
    });
  });
});
