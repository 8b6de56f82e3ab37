import type { Call } from '../calls/call.ts';
import type { PhoneKind } from '../phones/phone.ts';
import type { Setting } from '../store/settings.ts';
import type { Guide } from './guide.ts';
import type { Panel } from './panel.ts';
import type { Service, Services } from './services.ts';

/** One line of `doctor`, and of Health in the app. */
export interface Check {
  name: string;
  /** `warn` leaves the exit code at 0. */
  status: 'pass' | 'warn' | 'fail';
  detail: string;
  /** The next step, in a sentence. */
  hint?: string;
  /** The button beside it: a guide or a page to open, or an owner command to run with `{}`. */
  fix?:
    | { label: string; guide: string }
    | { label: string; command: string }
    | { label: string; page: 'agents' | 'settings' };
}

/**
 * All that a folder adds to the product. It is loaded at every start, so it does no work until asked
 * and imports heavy libraries with `import()`.
 */
export interface Feature<P extends Panel = Panel> {
  /** Also the word after `doctor`. */
  name: string;
  calls?: Call[];
  settings?: Setting[];
  phones?: Service<PhoneKind>;
  guide?: Service<Guide>;
  panel?: Service<P>;
  /** `named` is true for `doctor NAME` alone; only then may a check move the phone. */
  checks?(services: Services, signal: AbortSignal, named: boolean): Promise<Check[]>;
  /** Runs once the host is listening. */
  start?(services: Services): void | Promise<void>;
}

export function defineFeature<P extends Panel = Record<never, never>>(feature: Feature<P>): Feature<P> {
  return feature;
}
