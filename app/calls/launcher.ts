import { centreOf, labelOf } from '../screen/model.ts';
import type { PhoneHandle } from './call.ts';

const OPEN_TIMEOUT_MS = 5000;

/**
 * Opens an app as a person would, by its icon on the home screen or in the drawer, for a phone that cannot list its
 * apps' labels. Each step passes the gate. Gives the app's id, or undefined if no icon has that label.
 */
export async function openFromLauncher(phone: PhoneHandle, name: string, signal: AbortSignal) {
  const wanted = name.trim().toLowerCase();
  await phone.act({ type: 'home' });
  for (const place of ['home', 'drawer']) {
    const reading = await phone.screen.read({ signal, pixels: 'never' });
    const icon = reading.elements.find((item) => labelOf(item).trim().toLowerCase() === wanted);
    if (icon) {
      await phone.act({ type: 'tap', ...centreOf(icon.rect) }, { reading });
      const opened = await phone.screen.until(({ app }) => app !== reading.app && app, {
        signal,
        timeoutMs: OPEN_TIMEOUT_MS,
      });
      if (opened) return opened;
      break;
    }
    if (place === 'drawer') break;
    const { w, h } = reading.bounds;
    const upward = { from: { x: w / 2, y: h * 0.8 }, to: { x: w / 2, y: h * 0.25 } };
    await phone.act({ type: 'drag', ...upward, durationMs: 250, steps: 8 }, { reading });
  }
  await phone.act({ type: 'home' });
  return undefined;
}
