import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { abortable } from '../../common/time.ts';
import { type Element, element, type Frame, type Rect } from '../model.ts';

/** Reads the text in a frame. */
export const ocr = () => ({
  async recognise(frame: Frame, signal: AbortSignal, _regions?: Rect[]): Promise<Element[]> {
    const { createWorker, PSM } = await import('tesseract.js');
    const langPath = join(dirname(createRequire(import.meta.url).resolve('@tesseract.js-data/eng')), '4.0.0_best_int');
    const worker = await createWorker('eng', 1, { langPath, cacheMethod: 'none' });
    try {
      await worker.setParameters({ tessedit_pageseg_mode: PSM.SPARSE_TEXT, user_defined_dpi: '300' });
      const { data } = await abortable(worker.recognize(await frame.png(), {}, { blocks: true }), signal);
      const { x, y, w } = frame.bounds;
      const scale = w / frame.width;
      return (data.blocks ?? [])
        .flatMap((block) => block.paragraphs.flatMap((paragraph) => paragraph.lines))
        .map(({ text, confidence, bbox: { x0, y0, x1, y1 } }) =>
          element({
            text: text.trim(),
            confidence: confidence / 100,
            source: 'pixels',
            rect: { left: x + x0 * scale, top: y + y0 * scale, right: x + x1 * scale, bottom: y + y1 * scale },
          }),
        );
    } finally {
      await worker.terminate();
    }
  },
});
