import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { frameFromEncoded, frameFromRgba } from '../../app/screen/frame.ts';
import { fitted, imagePoint, scaledImage } from '../../app/screen/images.ts';
import { bounds, rect } from './builders.ts';

const white = (width, height, at = { x: 0, y: 0, w: width, h: height, id: 1 }) =>
  frameFromRgba(Buffer.alloc(width * height * 4, 255), width, height, at);
const picture = (width, height) => sharp({ create: { width, height, channels: 3, background: '#369' } });

describe('a scaled image', () => {
  test('states its mapping, and a point read off it lands in place', async () => {
    const frame = white(1179, 2556);
    const image = await scaledImage(frame, { maxSide: 1278 });
    expect(image.mapping).toBe(
      'The image is 590x1278 and the screen 1179x2556. To tap (x, y) of the image, tap (x*1.9983, y*2).',
    );
    expect(imagePoint(frame.bounds, image, { x: 295, y: 639 })).toEqual({ x: 589.5, y: 1278 });
  });

  test('is never longer than 1568, and maps from the size that is sent', async () => {
    const image = await scaledImage(white(945, 2048), { maxSide: 2048 });
    expect(await sharp(image.bytes).metadata()).toMatchObject({ format: 'jpeg', width: image.width, height: 1568 });
    expect(image.mapping).toContain('y*1.3061');
  });

  test('keeps its proportions and is not enlarged', () => {
    expect(fitted({ width: 1080, height: 2424 }, { width: 540, height: 960 })).toEqual({ width: 428, height: 960 });
    expect(fitted({ width: 300, height: 600 }, { width: 960, height: 960 })).toEqual({ width: 300, height: 600 });
  });

  test("of a mirrored phone has the window's place in its mapping and its marks", async () => {
    const frame = white(400, 800, { x: -900, y: 50, w: 200, h: 400, id: 1 });
    const image = await scaledImage(frame, { marks: [{ index: 7, rect: rect(-850, 150, -750, 250) }] });
    expect(image.mapping).toContain('(x*0.5-900, y*0.5+50)');
    const pixels = await sharp(image.bytes).greyscale().raw().toBuffer();
    const isDrawn = ([x, y]) => pixels[y * 400 + x] < 230;
    expect(
      [
        [101, 201],
        [200, 400],
        [200, 300],
        [50, 50],
      ].map(isDrawn),
    ).toEqual([true, true, false, false]);
  });
});

describe('a frame', () => {
  test('keeps the bytes of a PNG, and converts a JPEG or a grey picture', async () => {
    const png = await picture(20, 40).png().toBuffer();
    expect(await (await frameFromEncoded(png, bounds)).png()).toBe(png);
    const jpeg = await frameFromEncoded(await picture(20, 40).toColourspace('b-w').jpeg().toBuffer(), bounds);
    expect(await jpeg.rgba()).toHaveLength(20 * 40 * 4);
    expect(await sharp(await jpeg.png()).metadata()).toMatchObject({ format: 'png', width: 20, height: 40 });
  });

  test.each(['', 'error: no display', '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'])(
    'is not made from %j',
    (text) => expect(frameFromEncoded(Buffer.from(text), bounds)).rejects.toMatchObject({ name: 'PhoneError' }),
  );

  test('that was cut short, or is past the limit, is a clear error', async () => {
    const png = await picture(300, 600).png({ compressionLevel: 0 }).toBuffer();
    const cut = await frameFromEncoded(png.subarray(0, png.length / 2), bounds);
    await expect(cut.rgba()).rejects.toMatchObject({ name: 'PhoneError' });
    expect(() => frameFromRgba(Buffer.alloc(4), 20_000, 20_000, bounds)).toThrow(/past the limit/);
  });
});
