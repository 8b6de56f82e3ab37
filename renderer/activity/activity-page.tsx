import { History, SearchX } from 'lucide-react';
import { useState } from 'react';
import type { ActivityEntry } from '../../app/consent/activity.ts';
import { Button, SearchField } from '../design/controls.tsx';
import { Empty, Group, Page, Problem } from '../design/layout.tsx';
import { EntryRow } from './entry.tsx';
import { useEntries } from './use-entries.ts';

const PAGE_SIZE = 100;
const FILTERS = [
  ['All', undefined],
  ['Asked you', 'ask'],
  ['Refused', 'refuse'],
] as const;

const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: 'full' });

function byDay(entries: ActivityEntry[]): [string, ActivityEntry[]][] {
  const today = calendar.format(Date.now());
  const days = Map.groupBy(entries, ({ at }) => calendar.format(at));
  return [...days].map(([day, rows]) => [day === today ? 'Today' : day, rows]);
}

export function ActivityPage() {
  const [filter, setFilter] = useState<{ search: string; verdict?: ActivityEntry['verdict'] }>({ search: '' });
  /** Where each page before this one ended. */
  const [trail, setTrail] = useState<string[]>([]);
  const { entries, problem } = useEntries({ ...filter, before: trail.at(-1), limit: PAGE_SIZE });
  const last = entries?.[PAGE_SIZE - 1];

  function narrow(change: Partial<typeof filter>) {
    setFilter({ ...filter, ...change });
    setTrail([]);
  }
  function turnTo(next: string[]) {
    setTrail(next);
    document.querySelector('main')?.scrollTo(0, 0);
  }

  return (
    <Page title="Activity" summary="Everything agents did on your phones, and what you answered.">
      <div className="cluster">
        <div className="grow filter-search">
          <SearchField label="Search activity" value={filter.search} onChange={(search) => narrow({ search })} />
        </div>
        {FILTERS.map(([label, verdict]) => (
          <Button
            key={label}
            look="quiet"
            aria-pressed={filter.verdict === verdict}
            onPress={() => narrow({ verdict })}
          >
            {label}
          </Button>
        ))}
      </div>
      <Problem>{problem}</Problem>
      {entries?.length === 0 &&
        (filter.search || filter.verdict || trail.length > 0 ? (
          <Empty icon={SearchX} title="Nothing found">
            Try other words, or another filter.
          </Empty>
        ) : (
          <Empty icon={History} title="No activity yet">
            Each step that an agent takes appears here. It stays on this computer.
          </Empty>
        ))}
      {byDay(entries ?? []).map(([day, rows]) => (
        <Group key={day} title={day}>
          <ol>
            {rows.map((entry) => (
              <EntryRow key={entry.id} entry={entry} />
            ))}
          </ol>
        </Group>
      ))}
      <div className="cluster">
        {trail.length > 0 && <Button onPress={() => turnTo(trail.slice(0, -1))}>Newer</Button>}
        {last && <Button onPress={() => turnTo([...trail, last.id])}>Older</Button>}
      </div>
    </Page>
  );
}
