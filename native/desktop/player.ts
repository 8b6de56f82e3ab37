import { HarnessError } from '../../app/common/errors.ts';
import { sleep } from '../../app/common/time.ts';
import type { Gesture, InputEvent, Modifier, Platform } from './desktop.ts';
import { obstacle } from './obstacles.ts';

/** The events that would end whatever `sent` has left in progress. */
function endings(sent: InputEvent[]): InputEvent[] {
  const open = new Map<string, InputEvent>();
  let held: Modifier[] = [];
  for (const event of sent) {
    if (event.type === 'down' || event.type === 'drag') open.set('finger', { type: 'up', x: event.x, y: event.y });
    else if (event.type === 'up') open.delete('finger');
    else if (event.type === 'key') {
      held = event.held;
      if (event.down) open.set(event.key, { type: 'key', key: event.key, down: false, held });
      else open.delete(event.key);
    } else if (event.type === 'trackpad') {
      const phase = event.phase.startsWith('glide') ? 'glide-ended' : 'ended';
      if (event.phase === phase) open.delete('trackpad');
      else open.set('trackpad', { type: 'trackpad', x: event.x, y: event.y, dx: 0, dy: 0, phase });
    }
  }
  // A modifier's release must not carry its own flag, or it reads as still held.
  return [...open.values()].reverse().map((event) => {
    if (event.type !== 'key') return event;
    held = held.filter((modifier) => modifier !== event.key);
    return { ...event, held };
  });
}

/** Releases every key of the gesture, and any scroll. The finger lifts where the gesture would have lifted it. */
export async function letGo(platform: Platform, { window, delivery, steps }: Gesture): Promise<void> {
  const presses = steps.filter((step) => {
    if (step.type === 'key') return step.down;
    return step.type === 'trackpad' ? step.phase === 'began' : step.type !== 'up';
  });
  for (const event of endings(presses)) {
    await platform.post(event.type === 'key' ? { ...event, held: [] } : event, window, delivery);
  }
}

function refuse(why: string): never {
  throw new HarnessError(
    'PhoneNotReady',
    `Input to iPhone Mirroring was held back because ${why}. Look at the screen, then try again.`,
  );
}

/** Runs in the same process as the post and right before it, so that nothing has time to change. */
async function check(platform: Platform, { window, delivery }: Gesture, event: InputEvent, hostPid: number) {
  const presses = event.type === 'down' || (event.type === 'key' && event.down);
  // A login prompt can take the picture's place between two letters.
  if (presses && (await platform.controls(window))?.length !== 0) refuse('its window no longer shows the phone');
  // macOS keeps a trackpad gesture with the window where it began.
  const scrolls = event.type === 'wheel' || (event.type === 'trackpad' && /^(may-begin|began)$/.test(event.phase));
  if (delivery === 'background' || !(presses || scrolls)) return;
  const at = 'x' in event ? event : null;
  const why = await obstacle(platform, window, at, hostPid);
  if (why) refuse(why);
  if (!at) return;
  // A foreground click lands under the real pointer, which the person may have moved.
  const pointer = await platform.pointer();
  if (Math.hypot(pointer.x - at.x, pointer.y - at.y) > 2) refuse('the pointer was moved');
}

/** However it stops, no finger, key or scroll is left down: iOS would drop all later input. */
export async function play(platform: Platform, gesture: Gesture, hostPid: number, signal: AbortSignal): Promise<void> {
  const { window, delivery, steps } = gesture;
  const borrowed = delivery === 'foreground' && steps.some((step) => 'x' in step) ? await platform.pointer() : null;
  const sent: InputEvent[] = [];
  try {
    for (const { pauseMs, ...event } of steps) {
      await check(platform, gesture, event, hostPid);
      signal.throwIfAborted();
      sent.push(event);
      await platform.post(event, window, delivery);
      if (pauseMs > 0) await sleep(pauseMs, signal);
    }
  } finally {
    for (const event of endings(sent)) await platform.post(event, window, delivery).catch(console.error);
    if (borrowed) await platform.post({ type: 'move', ...borrowed }, window, delivery);
  }
}
