import type { PhoneListing } from '../../app/phones/phone.ts';
import type { Tone } from '../design/layout.tsx';

export interface Status {
  tone: Tone;
  label: string;
}

/** By platform, which is also how a phone's id begins. */
export const KINDS: Record<string, string> = {
  ios: 'iPhone Mirroring',
  android: 'Android',
  wda: 'iPhone with WebDriverAgent',
  cloud: 'Cloud phone',
  demo: 'Demo phone',
};

const STATES: Record<string, Status> = {
  ready: { tone: 'good', label: 'Connected' },
  locked: { tone: 'warn', label: 'Locked' },
  unauthorized: { tone: 'warn', label: 'Tap Allow on the phone' },
  blocked: { tone: 'warn', label: 'Needs you' },
};

export const isDemo = (phone: PhoneListing) => phone.backend === 'demo';

export function kindOf(phone: PhoneListing): string | undefined {
  return isDemo(phone) ? 'Simulated, so nothing on it is real' : KINDS[phone.id.split(':')[0] ?? ''];
}

export function statusOf(phone: PhoneListing): Status {
  if (isDemo(phone) && phone.state === 'ready') return { tone: 'accent', label: 'For practice' };
  return STATES[phone.state] ?? { tone: 'neutral', label: 'Not connected' };
}
