import { expect, test, vi } from 'vitest';
import { sightings } from '../../app/phones/android/discovery.ts';
import { describeWith } from '../support/programs.ts';
import { onStandIn, signal } from './rig.ts';

const browsers = vi.hoisted(() => []);

vi.mock('bonjour-service', () => ({
  Bonjour: class {
    open = browsers.push(this) > 0;
    find({ type }, onUp) {
      if (type === 'adb-tls-connect') onUp({ name: 'adb-R5CT10-aB', addresses: ['fe80::1', '10.0.0.5'], port: 4100 });
    }
    destroy() {
      this.open = false;
    }
  },
}));

describeWith(['adb'], 'finding phones on the network', () => {
  test('Bonjour stands in for an adb that cannot look, unless mDNS is switched off', async () => {
    const { standIn, host } = await onStandIn({ ADB_MDNS: '1' });
    expect([await sightings(host.services, signal), browsers]).toEqual([[], []]);
    standIn.tooOld = true;
    expect(await sightings(host.services, signal)).toMatchObject([{ serial: 'R5CT10', address: '10.0.0.5:4100' }]);
    host.services.env.ADB_MDNS = '0';
    expect([await sightings(host.services, signal), browsers]).toMatchObject([[], [{ open: false }]]);
  });
});
