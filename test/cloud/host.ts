import { approvals } from '../../app/consent/services.ts';
import { pace } from '../../app/phones/cloud/settings.ts';
import { settings } from '../../app/store/settings.ts';
import { startTestHost } from '../support/host.ts';

/** A host whose owner has approved the stand-in's addresses, and whose local phone is the demo. */
export async function startCloudHost(cloud, env = {}, shell = {}) {
  const host = await startTestHost({ env: { ...cloud.env, ...env, PHONE_HARNESS_PLATFORM: '' }, shell });
  host.services.use(settings).set('platform', 'demo');
  for (const [name, value] of Object.entries(host.env)) {
    const [, key] = /^PHONE_HARNESS_CLOUD_(.*)/.exec(name) ?? [];
    if (key && value) host.services.use(approvals).remember(`cloud.${key.toLowerCase()}`, value);
  }
  Object.assign(host.services.use(pace), { retryMs: 1, readyPollMs: 1, savePollMs: 1 });
  return host;
}
