import { sleep } from '../../common/time.ts';
import { sameRect } from '../../screen/geometry.ts';
import { type Bounds, rectOf } from '../../screen/model.ts';
import type { VideoPacket } from '../phone.ts';
import { boundsOf, type Mirror } from './mirror.ts';

const FRAME_MS = 1000 / 30;
/** A picture that has stood for this long is looked at less often. */
const REST_AFTER_MS = 2000;
const RESTING_MS = 200;

/** A JPEG each time the picture changes or the window moves, since the owner's clicks are placed by its bounds. */
export async function* video(mirror: Mirror, signal: AbortSignal): AsyncGenerator<VideoPacket> {
  let shown: { stamp: string; bounds: Bounds; at: number } | undefined;
  for (;;) {
    const began = performance.now();
    const window = await mirror.visible();
    const known = shown && sameRect(rectOf(shown.bounds), rectOf(window)) ? shown.stamp : undefined;
    const { stamp, jpeg } = await mirror.desktop.captureJpeg(window, known);
    if (jpeg) {
      shown = { stamp, bounds: boundsOf(window), at: began };
      yield { type: 'jpeg', data: jpeg, bounds: shown.bounds };
    }
    const resting = began - (shown?.at ?? began) > REST_AFTER_MS;
    await sleep(began + (resting ? RESTING_MS : FRAME_MS) - performance.now(), signal);
  }
}
