import { create } from 'zustand';
import type { PhoneListing } from '../../app/phones/phone.ts';
import { command } from '../bridge/client.ts';
import { announce } from '../design/toast.tsx';
import { goTo } from '../shell/route.ts';
import { isDemo } from '../shell/status.tsx';

/** A phone that the person picked stays in view. Otherwise the view follows the agents. */
const useWanted = create<{ id?: string; picked: boolean }>(() => ({ picked: false }));

export function pickPhone(id: string): void {
  useWanted.setState({ id, picked: true });
}

export function followPhone(id: string): void {
  if (!useWanted.getState().picked) useWanted.setState({ id });
}

export function showPhone(id: string): void {
  useWanted.setState({ id, picked: false });
  goTo('live');
}

export async function playSample(): Promise<void> {
  showPhone('demo');
  const { sent } = (await command('live.playSample', {})) as { sent: boolean };
  announce(sent ? 'You allowed it, and the message was delivered.' : 'It was not allowed, so nothing was sent.');
}

/** A phone that has just dropped off the list stays in view, so that another never takes its place under the pointer. */
export function useShownPhone(phones: PhoneListing[]): string | undefined {
  const { id } = useWanted();
  const real = phones.filter((phone) => !isDemo(phone));
  return id ?? (real.find(({ state }) => state === 'ready') ?? real[0] ?? phones[0])?.id;
}
