import { z } from 'zod';
import { defineCall } from '../../calls/call.ts';
import { marked, imagePoint as toScreen } from '../images.ts';
import { observe } from '../observer.ts';
import { boundsShape } from '../shapes.ts';

const point = z.object({ x: z.number(), y: z.number() });
const pair = z.tuple([z.number(), z.number()]);
const pointInImage = point.extend({
  image_size: pair.nullable().default(null).describe("The image's width and height, if it was scaled."),
});

export const screenshot = defineCall({
  name: 'screenshot',
  description: 'Saves a picture of the screen, prints its path and gives it. It is a PNG unless named .jpg or .webp.',
  args: z.object({
    path: z.string().nullable().default(null),
    som: z.boolean().default(false).describe('Outline and number the elements, and print their list.'),
  }),
  result: z.string(),
  effect: 'read',
  // The call has printed the path already.
  cli: { verb: 'screenshot', positional: ['path'], text: () => '' },
  async run(context, { path, som }) {
    const { phone, signal, caller } = context;
    const { eyes, screen } = await phone();
    const observation = som ? await observe(context) : undefined;
    const frame = await screen.capture(signal);
    const format = /\.jpe?g$/i.test(path ?? '') ? 'jpeg' : /\.webp$/i.test(path ?? '') ? 'webp' : 'png';
    const bytes =
      observation || format !== 'png'
        ? await (await marked(frame, frame, observation?.marks ?? [])).toFormat(format).toBuffer()
        : await frame.png();
    if (observation) caller.print(`${observation.text}\n`);
    const saved = await caller.saveFile({ path, name: `phone-${eyes.info.backend}-${Date.now()}.png`, bytes });
    caller.print(`${saved}\n`);
    return saved;
  },
});

export const screenInfo = defineCall({
  name: 'screen_info',
  description: "The screen's bounds, whether its window is in front, and the size of a screenshot in pixels.",
  args: z.object({}),
  result: z.object({ window: boundsShape, frontmost: z.boolean(), img_px: pair }),
  effect: 'read',
  async run({ phone, signal }) {
    const { eyes } = await phone();
    const [frame, focus] = await Promise.all([eyes.capture(signal), eyes.focus?.probe(signal)]);
    const size: [number, number] = [frame.width, frame.height];
    return { window: frame.bounds, frontmost: focus?.hasFocus ?? true, img_px: size };
  },
});

export const imagePoint = defineCall({
  name: 'image_point',
  description: 'Turns a point in a screenshot into the point to tap.',
  args: pointInImage,
  result: pair,
  effect: 'read',
  async run({ phone, signal }, { x, y, image_size }): Promise<[number, number]> {
    const frame = await (await phone()).eyes.capture(signal);
    const [width, height] = image_size ?? [frame.width, frame.height];
    const mapped = toScreen(frame.bounds, { width, height }, { x, y });
    return [mapped.x, mapped.y];
  },
});

export const tapImagePoint = defineCall({
  name: 'tap_image_point',
  description: 'Taps a point given in the pixels of a screenshot.',
  args: pointInImage,
  result: z.object({ image: point, screen: point }),
  effect: 'act',
  async run(context, args) {
    const [x, y] = await context.call(imagePoint, args);
    await (await context.phone()).act({ type: 'tap', x, y });
    return { image: { x: args.x, y: args.y }, screen: { x, y } };
  },
});
