import { createStore } from 'zustand/vanilla';
import type { Services } from '../common/services.ts';

/** Whether a person can see a prompt: a window or page is connected, or the tray is up. */
export function presence({ shell }: Services) {
  const windows = createStore(() => 0);
  return {
    attached: (): boolean => shell.kind === 'desktop' || windows.getState() > 0,
    /** Calls `listener` whenever a window comes or goes. */
    subscribe: (listener: () => void) => windows.subscribe(listener),
    /** Counts a window in, and gives the way to count it out. */
    arrive(): () => void {
      windows.setState((count) => count + 1);
      return () => windows.setState((count) => count - 1);
    },
  };
}
