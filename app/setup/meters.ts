import { createStore } from 'zustand/vanilla';

/** Something that runs out or costs money while it is left on, such as a rented phone. */
export interface Meter {
  id: string;
  label: string;
  /** Milliseconds since the epoch. */
  endsAt?: number;
  /** What it has cost by now, such as `$0.42`. It is asked often, so it must not use the network. */
  cost(): string | undefined;
  stop(): Promise<void>;
}

/** The tray shows these, warns before one ends, and offers to stop them on quit. */
export const meters = () => createStore<{ meters: Meter[] }>(() => ({ meters: [] }));
