import type { Services } from '../common/services.ts';
import type { Gate } from './gate.ts';
import { Gatekeeper } from './gatekeeper.ts';

export { approvals, approvedSetting } from './approvals.ts';
export { controls } from './controls.ts';

export const gate = (services: Services): Gate => new Gatekeeper(services);
