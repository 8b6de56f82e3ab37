import { useEffect } from 'react';
import { create } from 'zustand';
import { inertLine } from '../../app/common/inert.ts';
import type { PhoneListing } from '../../app/phones/phone.ts';
import { command } from '../bridge/client.ts';
import { useTopic } from '../bridge/hooks.ts';
import { announce } from '../design/toast.tsx';
import { isDemo } from '../shell/phone-words.ts';
import { goTo } from '../shell/route.ts';

/** A phone that the person picked stays in view. Otherwise the view follows the agents. */
const useWanted = create<{ id?: string; picked: boolean }>(() => ({ picked: false }));

export function followPhone(id: string): void {
  if (!useWanted.getState().picked) useWanted.setState({ id });
}

export function showPhone(id: string): void {
  useWanted.setState({ id, picked: false });
  goTo('live');
}

export function showUsualPhone(): void {
  useWanted.setState({ id: undefined, picked: false });
}

export async function playSample(): Promise<void> {
  showPhone('demo');
  const { sent } = await command('live.playSample', {});
  announce(sent ? 'You allowed it, and the message was delivered.' : 'It was not allowed, so nothing was sent.');
}

/** The phone in view. One that drops off the list stays chosen, so that another never takes its place under the pointer. */
export function useShownPhone(): { id?: string; phone?: PhoneListing; phones: PhoneListing[] } {
  const phones = useTopic('live.phones') ?? [];
  const real = phones.filter((phone) => !isDemo(phone));
  const usual = real.find(({ state }) => state === 'ready') ?? real[0];
  const id = useWanted().id ?? (usual ?? phones[0])?.id;
  const settled = usual?.state === 'ready' && usual.id === id;
  useEffect(() => {
    if (settled && !useWanted.getState().id) useWanted.setState({ id });
  }, [settled, id]);
  return { id, phone: phones.find((phone) => phone.id === id), phones };
}

export function PhonePicker() {
  const { id, phone, phones } = useShownPhone();
  return (
    <select
      className="input"
      aria-label="Phone"
      value={id}
      onChange={({ target }) => useWanted.setState({ id: target.value, picked: true })}
    >
      {!phone && <option value={id}>Disconnected phone</option>}
      {phones.map((one) => (
        <option key={one.id} value={one.id}>
          {inertLine(one.label, 40)}
        </option>
      ))}
    </select>
  );
}
