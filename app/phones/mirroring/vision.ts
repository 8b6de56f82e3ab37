import type { DesktopWindow, TextBox } from '../../../native/desktop/desktop.ts';
import { isError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import { element, type Tree } from '../../screen/model.ts';
import { settings } from '../../store/settings.ts';
import { mirror } from './mirror.ts';
import { iosSettings } from './settings.ts';

const MAX_FAILURES_IN_A_ROW = 3;

/** The window's text by Apple Vision. Where that fails, `read` gives nothing, and our own OCR reads the picture. */
export function vision(services: Services) {
  const window = services.use(mirror);
  let failures = 0;
  let last: { rgba: Buffer; languages: string; boxes: TextBox[] } | undefined;
  return {
    async read(target: DesktopWindow): Promise<Tree | undefined> {
      if (failures >= MAX_FAILURES_IN_A_ROW) return undefined;
      const frame = await window.capture(target);
      const rgba = await frame.rgba();
      const languages = services.use(settings).get(iosSettings.ocrLanguages);
      if (last?.rgba !== rgba || last.languages !== languages) {
        const boxes = await window.desktop
          .recognise(await frame.png(), languages.split(/[\s,]+/).filter(Boolean))
          .catch((error) => (isError(error, 'PhoneError') ? null : Promise.reject(error)));
        failures = boxes ? 0 : failures + 1;
        if (!boxes) return undefined;
        last = { rgba, languages, boxes };
      }
      const { x, y, w, h } = target;
      const elements = last.boxes.map(({ text, confidence, rect: { left, top, right, bottom } }) => {
        const rect = { left: x + left * w, top: y + top * h, right: x + right * w, bottom: y + bottom * h };
        return element({ text, confidence, source: 'pixels', rect });
      });
      return { elements, bounds: frame.bounds, app: null, keyboard: null };
    },
  };
}
