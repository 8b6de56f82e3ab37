import { z } from 'zod';
import { defineCall } from '../../calls/call.ts';
import { allSettings, storeSetting } from '../../calls/config.ts';
import { defineFeature } from '../../common/feature.ts';
import { command } from '../../common/panel.ts';
import type { Services } from '../../common/services.ts';
import { version } from '../../common/version.ts';
import { policyFile, policySetting } from '../../consent/policy-file.ts';
import { approvals } from '../../consent/services.ts';
import { type SettingValue, settings } from '../../store/settings.ts';
import { hostChecks, runChecks } from './checks.ts';

const check = z.object({
  name: z.string(),
  status: z.enum(['pass', 'warn', 'fail']),
  detail: z.string(),
  hint: z.string().optional(),
});

const doctor = defineCall({
  name: 'doctor',
  description: 'Checks each link to the phone, and says how to mend what is broken.',
  args: z.object({ platform: z.string().max(100).optional() }),
  result: z.object({ ok: z.boolean(), checks: z.array(check) }),
  effect: 'manage',
  helper: false,
  cli: {
    verb: 'doctor',
    positional: ['platform'],
    text: ({ ok, checks }) =>
      [
        ...checks.map(
          ({ name, status, detail, hint }) =>
            `[${status.toUpperCase()}] ${name}: ${detail}${hint && status !== 'pass' ? `\n       ${hint}` : ''}`,
        ),
        ok ? 'all clear' : 'Fix the failures above, then run `phone-harness doctor` again.',
      ].join('\n'),
    exitCode: ({ ok }) => (ok ? 0 : 1),
  },
  async run({ services, signal, caller }, { platform }) {
    const groups = await runChecks(services, signal, { named: platform, platform: caller.selector.platform });
    const checks = groups.flatMap((group) => group.checks).map(({ fix: _fix, ...line }) => line);
    return { ok: checks.every(({ status }) => status !== 'fail'), checks };
  },
});

function setForOwner(services: Services, key: string, value: SettingValue | null): void {
  const approved = services.use(approvals);
  const stored = approved.changing(key, undefined, () =>
    value === null ? void services.use(settings).set(key, undefined) : storeSetting(services, key, value),
  );
  const setting = allSettings(services).find((one) => one.key === key);
  if (!setting?.guarded) return;
  approved.forget(key);
  if (setting.cap) approved.setCap(setting, Number(stored ?? setting.default));
  if (stored !== undefined && approved.awaits(setting, stored)) approved.remember(key, stored);
  if (setting !== policySetting) return;
  // Naming a file is not approving what it says, so its rules are shown now.
  const file = services.use(policyFile);
  file.reconsider();
  file.seekApproval().catch(() => {});
}

function panel(services: Services) {
  const store = services.use(settings);
  const none = z.object({});
  return {
    commands: {
      'app.about': command(none, () => ({ version, kind: services.shell.kind, os: process.platform })),
      /** `platform` picks the kind of phone to check; without it, the default one. */
      'health.check': command(z.object({ platform: z.string().optional() }), (choice, { signal }) =>
        runChecks(services, signal, choice),
      ),
      'settings.list': command(none, () =>
        allSettings(services).map((setting) => {
          const { value, origin } = store.lookUp(setting);
          const byRules = setting === policySetting && services.use(policyFile).approvedRules() !== undefined;
          const approved = byRules || !services.use(approvals).awaits(setting, value);
          return { ...setting, value, origin, approved };
        }),
      ),
      /** The owner's own change, so a guarded value counts as approved. Null restores the default. */
      'settings.set': command(
        z.object({ key: z.string(), value: z.union([z.string().max(10_000), z.number(), z.boolean()]).nullable() }),
        ({ key, value }) => setForOwner(services, key, value),
      ),
    },
  };
}

export const health = defineFeature({ name: 'host', calls: [doctor], checks: hostChecks, panel });
