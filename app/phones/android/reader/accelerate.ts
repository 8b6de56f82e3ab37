import type { Services } from '../../../common/services.ts';
import type { Phone } from '../../phone.ts';
import type { AdbLink } from '../link.ts';
import { clipboardHands } from '../scrcpy/clipboard.ts';
import { streamVideo } from '../scrcpy/video.ts';
import { readerEyes } from './eyes.ts';
import { readerHands, readerVet } from './hands.ts';
import { appLabels } from './labels.ts';
import { Supervisor } from './supervisor.ts';

/** An action this soon after the phone was said to be unlocked was allowed on that word. */
const VOUCH_MS = 2000;

/** The stock phone with the reader, video and the clipboard on top. It sends the phone nothing until it is used. */
export function accelerate(stock: Phone, link: AdbLink, services: Services): Phone & { close(): Promise<void> } {
  const listeners = new Set<() => void>();
  let revision = 0;
  let inUse = false;
  let vouchedUntil = 0;

  const supervisor = new Supervisor(stock, link, services, () => {
    revision++;
    for (const listener of listeners) listener();
  });
  const eyes = readerEyes(stock, link, supervisor, () => inUse);

  return {
    ...stock,
    ...eyes,
    ...appLabels(stock, link, supervisor, services),
    async locked(signal) {
      const locked = await eyes.locked(signal);
      vouchedUntil = locked ? 0 : performance.now() + VOUCH_MS;
      return locked;
    },
    inUse(active) {
      inUse = active;
      stock.inUse?.(active);
    },
    revision: () => (supervisor.running?.state ? revision : undefined),
    onChange(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    video: (signal) => streamVideo(link, services, signal),
    vet: readerVet(stock, supervisor),
    hands: {
      ...readerHands(stock.hands, supervisor, () => performance.now() < vouchedUntil),
      ...clipboardHands(link, services),
    },
    close: () => supervisor.close(),
  };
}
