import sharp from 'sharp';
import { createWorker, OEM, PSM } from 'tesseract.js';
import { frameFromEncoded } from '../../../app/screen/frame.ts';
import { bundledFolder } from '../../../app/screen/ocr/languages.ts';
import { Recogniser } from '../../../app/screen/ocr/recogniser.ts';
import { startTesseract } from '../../../app/screen/ocr/tesseract.ts';

// Each reader takes an image file and gives boxes of text, in the image's pixels.

export const frameOf = async (file: Buffer) => {
  const { width, height } = await sharp(file).metadata();
  return frameFromEncoded(file, { x: 0, y: 0, w: width, h: height, id: 0 });
};

/** Ours with no memory of earlier screens, so that each is wholly new. */
export async function forgetful() {
  const tesseract = await startTesseract({ others: [], folder: '' });
  return async (file: Buffer) => {
    const frame = await frameOf(file);
    return (await new Recogniser(tesseract).recognise({ ...frame, rgba: await frame.rgba() })).labels;
  };
}

async function tesseractWith(parameters) {
  const worker = await createWorker('eng', OEM.LSTM_ONLY, { langPath: bundledFolder(), cacheMethod: 'none' });
  await worker.setParameters({ debug_file: '/dev/null', ...parameters });
  return async (file: Buffer, scale = 1) => {
    const { data } = await worker.recognize(file, {}, { blocks: true });
    return (data.blocks ?? [])
      .flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines.flatMap(({ words }) => words)))
      .map(({ text, bbox: { x0, y0, x1, y1 } }) => ({
        text,
        rect: { left: x0 / scale, top: y0 / scale, right: x1 / scale, bottom: y1 / scale },
      }));
  };
}

/** tesseract.js as it comes. */
export const stock = () => tesseractWith({});

/** The best whole-page use of it that is known: sparse text, after the local background is taken away. */
export async function flattened() {
  const read = await tesseractWith({ tessedit_pageseg_mode: PSM.SPARSE_TEXT, user_defined_dpi: '300' });
  return async (file: Buffer) => {
    const size = await sharp(file).metadata();
    const scale = Math.max(1, 1080 / Math.min(size.width, size.height));
    const [width, height] = [Math.round(size.width * scale), Math.round(size.height * scale)];
    const grey = await sharp(file).removeAlpha().greyscale().resize(width, height).raw().toBuffer();
    const of = (pixels, w, h) => sharp(pixels, { raw: { width: w, height: h, channels: 1 } }).toColourspace('b-w');
    const [w, h] = [width >> 2, height >> 2];
    const small = await of(grey, width, height).resize(w, h, { fit: 'fill' }).raw().toBuffer();
    const median = await of(small, w, h).median(15).raw().toBuffer();
    const ground = await of(median, w, h).resize(width, height, { fit: 'fill' }).raw().toBuffer();
    const flat = grey.map((level, at) => 255 - Math.min(255, 2 * Math.abs(level - ground[at])));
    return read(await of(flat, width, height).png({ compressionLevel: 1 }).toBuffer(), scale);
  };
}
