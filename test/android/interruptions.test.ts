import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { sharedServer, signal } from './rig.ts';

const SCROLL = { x: 540, y: 1200, dx: 0, dy: -300, steps: 4 };
const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 10 });

describeWith(['adb'], 'an interruption at any point of a gesture', () => {
  const shared = sharedServer();

  /** `interrupt` strikes at one of the scroll's six events, and gives what mends the connection. */
  async function survives(seed, interrupt) {
    const { simulated, device, act, phone } = await shared.attach();
    device.launch('Contacts');
    const property = fc.asyncProperty(fc.integer({ min: 1, max: 5 }), fc.boolean(), async (strike, samePort) => {
      const swipes = () => device.log.filter(({ type }) => type === 'swipe').length;
      const before = swipes();
      let [events, interrupted] = [0, undefined];
      const count = ([name]) => {
        if (name === 'input' && ++events === strike) interrupted = interrupt(simulated);
      };
      simulated.on('program', count);
      // The last event waits, so that the gesture cannot outrun the interruption.
      const { programs } = simulated;
      const sleep = programs.get('sleep');
      programs.set('sleep', async (process) => sleep({ ...process, args: [await interrupted.then(() => '0.11')] }));
      await expect(act('scroll', SCROLL)).rejects.toMatchObject({ name: 'DeviceDisconnectedError' });
      await eventually(() => [device.fingersDown, swipes()]).toEqual([0, before + 1]);
      programs.set('sleep', sleep);
      await (await interrupted)?.();
      await shared.simulator.plug(simulated, samePort ? simulated.port : 0);
      expect(await phone.currentApp(signal)).toBe('com.android.contacts');
      simulated.off('program', count);
      expect(events).toBe(6);
    });
    await fc.assert(property, { seed, numRuns: 5, endOnFailure: true });
  }

  test('an unplug lifts the finger, repeats nothing, and the phone is found again', () =>
    survives(6, (simulated) => shared.simulator.unplug(simulated)));

  test('so does a restart of the adb server', () =>
    survives(7, async (simulated) => {
      await shared.simulator.server.stop();
      simulated.cut();
      return () => shared.simulator.server.start();
    }));
});
