import { sleep } from '../../common/time.ts';
import { nextChange } from '../../phones/next-change.ts';
import type { PhoneEyes, VideoPacket } from '../../phones/phone.ts';
import { imageOf } from '../../screen/frame.ts';
import type { Bounds } from '../../screen/model.ts';

const FRAME_MS = 1000 / 30;
/** Once a phone has shown the same picture for this long, it is looked at less often. */
const REST_AFTER_MS = 2000;
const RESTING_MS = 250;
const LONG_SIDE_PX = 1400;
const BOUNDS_EVERY_MS = 2000;

export type Picture = VideoPacket & { bounds: Bounds };

/** A JPEG for each change. A phone that reports its changes is captured when it does, and now and then besides. */
async function* stills(phone: PhoneEyes, signal: AbortSignal): AsyncIterable<Picture> {
  let shown: { pixels: Buffer; place: string; at: number } | undefined;
  for (;;) {
    const started = performance.now();
    const revision = phone.revision?.();
    const frame = await phone.capture(signal);
    const pixels = await frame.rgba();
    const place = JSON.stringify(frame.bounds);
    if (!shown?.pixels.equals(pixels) || shown.place !== place) {
      shown = { pixels, place, at: started };
      const data = await (await imageOf(frame))
        .resize(LONG_SIDE_PX, LONG_SIDE_PX, { fit: 'inside', withoutEnlargement: true })
        .jpeg({ quality: 85, optimiseCoding: false })
        .toBuffer();
      yield { type: 'jpeg', data, bounds: frame.bounds };
    }
    await sleep(started + FRAME_MS - performance.now(), signal);
    const resting = revision === undefined ? started - shown.at > REST_AFTER_MS : revision === phone.revision?.();
    if (resting) await nextChange(phone, RESTING_MS, signal);
  }
}

/** The phone's own video where it has one and the window can decode it; stills otherwise, or once that fails. */
export async function* pictures(phone: PhoneEyes, video: boolean, signal: AbortSignal): AsyncIterable<Picture> {
  if (video && phone.video) {
    try {
      let bounds: Bounds | null = null;
      let measuredAt = 0;
      for await (const packet of phone.video(signal)) {
        // H.264 announces a rotation with a new config packet; JPEG frames do not.
        if (
          !bounds ||
          packet.type === 'h264-config' ||
          (packet.type === 'jpeg' && Date.now() - measuredAt > BOUNDS_EVERY_MS)
        ) {
          bounds = await phone.bounds(signal);
          measuredAt = Date.now();
        }
        if (bounds) yield { bounds, ...packet };
      }
    } catch {
      signal.throwIfAborted();
    }
  }
  yield* stills(phone, signal);
}
