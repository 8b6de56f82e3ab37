import type { Topic } from '../common/panel.ts';
import { registry } from '../common/registry.ts';
import type { Services } from '../common/services.ts';
import { settings } from '../store/settings.ts';
import { approvals, POLICY_RULES } from './approvals.ts';
import { policyFile, policySetting } from './policy-file.ts';

export interface LastingApproval {
  /** What `consent.withdraw` takes. */
  name: string;
  title: string;
  detail: string;
}

function list(services: Services): LastingApproval[] {
  const store = services.use(approvals);
  const rules = services.use(policyFile).approvedRules();
  const guarded = services
    .use(registry)
    .features.flatMap((feature) => feature.settings ?? [])
    .filter((setting) => setting.guarded && setting !== policySetting);
  store.review();
  return store.names.flatMap((name) => {
    if (name === POLICY_RULES) {
      const detail = rules ?? 'It covers a file that is not in use just now.';
      return [{ name, title: 'Agents act without asking, by a policy file', detail }];
    }
    const setting = guarded.find(({ key }) => key === name);
    if (!setting) return [];
    const value = services.use(settings).get(setting);
    const shown = value === true ? 'on' : value;
    const title = store.has(name, value) ? `${name} is ${shown}` : `${name}, as a command’s variable sets it`;
    return [{ name, title, detail: setting.description }];
  });
}

/** The approvals that outlast the host, as the owner sees them. */
export function lastingApprovals(services: Services): Topic<{ approvals: LastingApproval[] }> {
  return {
    // A change is announced from within an agent's call, whose variables must not colour the list.
    getState: () => services.use(settings).withVariables({}, () => ({ approvals: list(services) })),
    subscribe: (listener) => services.use(approvals).changes.subscribe(() => queueMicrotask(listener)),
  };
}
