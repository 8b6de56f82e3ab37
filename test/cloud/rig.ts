import { afterEach, beforeEach } from 'vitest';
import { startCloudService } from '../simulators/cloud/service.ts';
import { startCloudHost } from './host.ts';

/** For each test, a new stand-in for the service and a host that is signed in to it. */
export function cloudRig(moreEnv = () => ({})) {
  const rig = {
    hosts: [],
    /** Starts the host afresh on the same home. */
    async restart(env = {}, shell = {}) {
      await rig.host?.host.close();
      const home = rig.hosts[0] && { PHONE_HARNESS_HOME: rig.hosts[0].home };
      rig.host = await startCloudHost(rig.cloud, { ...moreEnv(), ...home, ...env }, shell);
      rig.hosts.push(rig.host);
    },
    call: (name, args) => rig.host.call(name, args),
    /** A call that the owner is asked about. Gives the prompt, and the result or the error. */
    async answered(choice, name, args) {
      const [prompt, result] = await Promise.all([
        rig.host.owner.answer(choice),
        rig.call(name, args).catch((error) => error),
      ]);
      return { prompt, result };
    },
    /** Starts the iPhone, which needs no approval, and gives its session at the service. */
    async iphone() {
      await rig.call('cloud_start', { phone: 'ios' });
      return rig.cloud.running.find(({ platform }) => platform === 'ios');
    },
    fault: (fault) => rig.cloud.server.faults.push(fault),
  };
  beforeEach(async () => {
    rig.cloud = await startCloudService();
    await rig.restart();
    await rig.call('cloud_login', { key: rig.cloud.key });
  });
  afterEach(async () => {
    rig.host = undefined;
    for (const host of rig.hosts.splice(0).reverse()) await host.close();
    rig.cloud.close();
  });
  return rig;
}
