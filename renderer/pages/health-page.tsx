import { RotateCw } from 'lucide-react';
import type { Check } from '../../app/common/feature.ts';
import type { Commands } from '../../app/host/owner-api.ts';
import { command } from '../bridge/client.ts';
import { useQuery } from '../bridge/hooks.ts';
import { Button } from '../design/controls.tsx';
import { Group, Notice, Page, Problem, Row, TONE_ICONS, Waiting } from '../design/layout.tsx';
import { Prose } from '../design/text.tsx';
import { KINDS } from '../shell/phone-words.ts';
import { goTo, startGuide, useRoute } from '../shell/route.ts';

const PLATFORMS = { '': 'My usual phone', ...KINDS };

const STATUSES = {
  fail: { tone: 'bad', title: 'Needs fixing' },
  warn: { tone: 'warn', title: 'Worth a look' },
  pass: { tone: 'good', title: 'Working' },
} as const;

async function mend(fix: NonNullable<Check['fix']>): Promise<void> {
  if ('page' in fix) goTo(fix.page);
  else if ('guide' in fix) await startGuide(fix.guide);
  else await command(fix.command as keyof Commands, {});
}

function CheckRow({ check, onFixed }: { check: Check; onFixed(): void }) {
  const { tone } = STATUSES[check.status];
  const fix = check.status === 'pass' ? undefined : check.fix;
  return (
    <Row
      icon={TONE_ICONS[tone]}
      tone={tone}
      title={check.name}
      detail={
        <>
          <Prose>{check.detail}</Prose>
          {/* A hint is written for a terminal, where there is no button. */}
          {check.status !== 'pass' && !fix && check.hint && (
            <span className="remark">
              <Prose>{check.hint}</Prose>
            </span>
          )}
        </>
      }
    >
      {fix && (
        <Button look={check.status === 'fail' ? 'primary' : undefined} onPress={() => mend(fix).then(onFixed)}>
          {fix.label}
        </Button>
      )}
    </Row>
  );
}

export function HealthPage() {
  const platform = useRoute().part;
  const { result, problem, loading, reload } = useQuery('health.check', { platform: platform || undefined });
  const checks = result?.flatMap((group) => group.checks) ?? [];
  return (
    <Page title="Health" summary="Each link between your agent and your phone, and how to mend it.">
      <div className="cluster">
        <select
          className="input"
          aria-label="Phone to check"
          value={platform}
          onChange={(event) => goTo('health', event.target.value)}
        >
          {Object.entries(PLATFORMS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <Button icon={RotateCw} disabled={loading} onPress={reload}>
          Check again
        </Button>
        {loading && <Waiting>Checking</Waiting>}
      </div>
      <Problem>{problem}</Problem>
      {result && checks.every(({ status }) => status === 'pass') && <Notice tone="good">Everything is working.</Notice>}
      {Object.entries(STATUSES).map(([status, { title }]) => {
        const rows = checks.filter((check) => check.status === status);
        return (
          rows.length > 0 && (
            <Group key={status} title={title}>
              {rows.map((check) => (
                <CheckRow key={check.name + check.detail} check={check} onFixed={reload} />
              ))}
            </Group>
          )
        );
      })}
    </Page>
  );
}
