import { frameFromRgba } from '../../app/screen/frame.ts';
import { element } from '../../app/screen/model.ts';

export const bounds = { x: 0, y: 0, w: 1000, h: 2000, id: 'test' };

export const rect = (left, top, right, bottom) => ({ left, top, right, bottom });

/** A node: its text, its `[left, top, right, bottom]`, other fields, and its children. */
export const node = (text, corners, fields = {}, ...children) => ({ text, corners, fields, children });

export const page = (...children) => node('', [0, 0, 1000, 2000], { className: 'FrameLayout' }, ...children);

export const button = (text, corners, fields = {}, ...children) =>
  node(text, corners, { clickable: true, ...fields }, ...children);

/** A reading of these windows, from back to front. */
export function readingOf(windows, overrides = {}) {
  const elements = [];
  const add = ({ text, corners, fields, children }, parent) => {
    const index = elements.push(element({ text, rect: rect(...corners), parent, ...fields })) - 1;
    for (const child of children) add(child, index);
  };
  for (const root of [windows].flat()) add(root, -1);
  return { elements, bounds, app: 'com.example', keyboard: null, hasTree: true, at: 0, ...overrides };
}

/** A white frame, a fifth of the screen's size, with `[left, top, right, bottom, grey]` blocks in screen units. */
export function blocks(list, noise = () => 0) {
  const [width, height] = [bounds.w / 5, bounds.h / 5];
  const grey = new Uint8ClampedArray(width * height).fill(245);
  for (const [left, top, right, bottom, level = 0] of list) {
    for (let y = Math.max(0, Math.round(top / 5)); y < Math.min(height, bottom / 5); y++) {
      grey.fill(
        level,
        y * width + Math.max(0, Math.round(left / 5)),
        y * width + Math.min(width, Math.round(right / 5)),
      );
    }
  }
  const rgba = new Uint32Array(grey.length).map(
    (_, at) => 0xff000000 | (Math.min(255, Math.max(0, grey[at] + noise())) * 0x10101),
  );
  return frameFromRgba(Buffer.from(rgba.buffer), width, height, bounds);
}

/** A repeatable stream of whole numbers from `-reach` to `reach`. */
export function seededNoise(reach) {
  let state = 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return (state % (2 * reach + 1)) - reach;
  };
}

/** A uiautomator dump of a long page with about this many nodes, all on the screen. */
export function largeDump(nodes) {
  const count = Math.floor((nodes - 2) / 5);
  const across = Math.ceil(Math.sqrt(count));
  const [w, h] = [Math.floor(1000 / across), Math.floor(2000 / across)];
  const rows = Array.from({ length: count }, (_, at) => {
    const [x, y] = [(at % across) * w, Math.floor(at / across) * h];
    const tag = (text, clickable, ...children) =>
      `<node index="0" text="${text}" resource-id="com.example:id/row" class="android.view.View" package="com.example" content-desc="" checkable="false" checked="false" clickable="${clickable}" enabled="true" focusable="false" focused="false" scrollable="false" long-clickable="false" password="false" selected="false" bounds="[${x},${y}][${x + w},${y + h}]">${children.join('')}</node>`;
    return tag('', false, tag('', true, tag(`Row ${at}`, false), tag('', false, tag('Detail', false))));
  });
  return `<hierarchy rotation="0"><node class="android.widget.FrameLayout" bounds="[0,0][1000,2000]">${rows.join('')}</node></hierarchy>`;
}
