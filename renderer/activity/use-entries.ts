import { useEffect, useRef, useState } from 'react';
import type { Commands } from '../../app/host/owner-api.ts';
import { useQuery, useTopic } from '../bridge/hooks.ts';

const REFRESH_MS = 200;

/** The entries that match, newest first, kept up to date. A busy agent causes at most five searches a second. */
export function useEntries(query: Commands['activity.search']['args']) {
  const log = useTopic('activity.latest');
  const [version, setVersion] = useState(0);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => {
    if (!log) return;
    timer.current ??= setTimeout(() => {
      timer.current = undefined;
      setVersion((last) => last + 1);
    }, REFRESH_MS);
  }, [log]);
  const { result, problem } = useQuery('activity.search', query, version);
  return { entries: result, problem: problem ?? log?.problem };
}
