import { randomUUID } from 'node:crypto';
import { HarnessError, isError, messageOf, toErrorRecord } from '../../app/common/errors.ts';
import type { parentChannel } from '../../app/common/parent-channel.ts';
import { loadSharp } from '../../app/screen/frame.ts';
import type { Desktop, DesktopRequest, Picture, Platform } from './desktop.ts';
import { letGo, play } from './player.ts';

function desktopOf(platform: Platform, hostPid: number): Desktop {
  const { capture, pointer: _pointer, post: _post, ...plain } = platform;
  let last: { stamp: string; picture: Picture } | undefined;
  const stamped: Desktop['capture'] = async (window, known) => {
    const picture = await capture(window);
    if (last?.picture.width !== picture.width || Buffer.compare(last.picture.rgba, picture.rgba) !== 0) {
      last = { stamp: randomUUID(), picture };
    }
    return last.stamp === known ? { stamp: known } : last;
  };
  return {
    ...plain,
    capture: stamped,
    async captureJpeg(window, known) {
      const { stamp, picture } = await stamped(window, known);
      if (!picture) return { stamp };
      const { rgba, width, height } = picture;
      const image = (await loadSharp())(rgba, { raw: { width, height, channels: 4 } }).removeAlpha();
      return { stamp, jpeg: await image.jpeg({ quality: 80, optimiseCoding: false }).toBuffer() };
    },
    play: (gesture, signal) => play(platform, gesture, hostPid, signal),
    letGo: (gesture) => letGo(platform, gesture),
  };
}

/** Answers the host's requests. The result cancels those in progress, and settles once their gestures have ended. */
export function serveDesktop(
  platform: Platform,
  channel: ReturnType<typeof parentChannel>,
  hostPid: number,
): () => Promise<unknown> {
  const desktop = desktopOf(platform, hostPid);
  const running = new Map<number, { cancel(): void; done: Promise<void> }>();

  async function answer(id: number, method: keyof Desktop, args: unknown[]): Promise<void> {
    try {
      channel.send({ id, value: await Reflect.apply(desktop[method], desktop, args) });
    } catch (error) {
      const hint = 'Try again, or run `phone-harness doctor ios`.';
      const known = isError(error) ? error : new HarnessError('PhoneError', `${messageOf(error)}. ${hint}`);
      channel.send({ id, error: toErrorRecord(known) });
    }
  }

  channel.onMessage((message) => {
    const request = message as DesktopRequest;
    if ('cancel' in request) return running.get(request.id)?.cancel();
    const controller = new AbortController();
    running.set(request.id, {
      cancel: () => controller.abort(new HarnessError('Cancelled', 'The call was cancelled.')),
      done: answer(request.id, request.method, [...request.args, controller.signal]).finally(() =>
        running.delete(request.id),
      ),
    });
  });

  return () => {
    for (const { cancel } of running.values()) cancel();
    return Promise.allSettled([...running.values()].map(({ done }) => done));
  };
}
