import { judge } from '../../app/consent/judge/judge.ts';
import { Memory } from '../../app/consent/judge/memory.ts';
import { Scene } from '../../app/consent/judge/scene.ts';
import { maskReading } from '../../app/screen/masking.ts';
import { centreOf, element } from '../../app/screen/model.ts';

const BOUNDS = { x: 0, y: 0, w: 400, h: 860, id: 'sketch' };
const CHAR_WIDTH = 7.5;
const NODE = /^( *)(\S+) (\d+),(\d+),(\d+),(\d+)(.*)$/;

/**
 * A screen written as text, 400 by 860. The first line is `android APP` or `ios APP`. Each other line is a node,
 * indented under its parent: `Class left,top,right,bottom "text" d"description" h"hint" #id ^layer FLAGS => verdict`.
 * The flags are Clickable, Editable, Focused, Password, Scrollable, checKable, seLected, and Typed by the agent.
 */
export function sketch(source: string) {
  const [header = '', ...lines] = source.split('\n').filter((line) => line.trim());
  const [os, app] = header.trim().split(' ');
  const [elements, depths, expected] = [[], [], []];
  let keyboard = null;
  let typed;
  for (const line of lines) {
    const match = NODE.exec(line);
    if (!match) throw new Error(`Not a node: ${line}`);
    const [, indent, name, left, top, right, bottom, rest] = match;
    const rect = { left: Number(left), top: Number(top), right: Number(right), bottom: Number(bottom) };
    if (name === 'keyboard') {
      keyboard = rect;
      continue;
    }
    const quoted = Object.fromEntries([...rest.matchAll(/(\w?)"([^"]*)"/g)].map(([, key, text]) => [key, text]));
    const [bare, verdict] = rest.replace(/\w?"[^"]*"/g, '').split('=>');
    const has = (flag) => / ([A-Z]+) *$/.exec(bare)?.[1].includes(flag) ?? false;
    const node = element({
      className: os === 'ios' ? `XCUIElementType${name}` : `android.widget.${name}`,
      rect,
      text: (quoted[''] ?? '').replaceAll('\\n', '\n'),
      desc: (quoted.d ?? '').replaceAll('\\n', '\n'),
      hint: quoted.h ?? '',
      id: /#(\S+)/.exec(bare)?.[1] ?? '',
      layer: Number(/\^(\d+)/.exec(bare)?.[1] ?? 0),
      app,
      parent: depths.findLastIndex((depth) => depth < indent.length),
      clickable: has('C') || has('E'),
      editable: has('E'),
      focused: has('F'),
      password: has('P'),
      scrollable: has('S'),
      selected: has('L'),
      checked: has('K') ? false : null,
    });
    elements.push(node);
    depths.push(indent.length);
    if (has('T')) typed = node.text;
    if (verdict) expected.push({ node, verdict: verdict.trim() });
  }
  // Windows stand on a root, as in a real tree, unless the sketch is of a dialog's own window.
  const rooted = /Dialog|Alert|Sheet/.test(elements[0]?.className ?? '')
    ? elements
    : [
        element({ className: 'android.widget.FrameLayout', rect: { left: 0, top: 0, right: 400, bottom: 860 }, app }),
        ...elements.map((node) => ({ ...node, parent: node.parent + 1 })),
      ];

  /** As if the agent had tapped the focused field, and typed what is marked so. */
  const memory = () => {
    const kept = new Memory();
    const field = elements.find((node) => node.focused && node.editable);
    if (field)
      kept.note({ type: 'tap', ...centreOf(field.rect) }, { label: typed || !field.text ? field.hint : field.text });
    if (typed) kept.note({ type: 'text', text: typed });
    return kept;
  };
  const tree = { elements: rooted, bounds: BOUNDS, app, keyboard, hasTree: true, at: 0 };
  const pixels = {
    elements: elements.flatMap(boxOf),
    bounds: BOUNDS,
    app: null,
    keyboard: null,
    hasTree: false,
    at: 0,
  };
  return { os, tree, pixels, memory, expected };
}

/** What a faultless OCR would find of a node: its visible text, with no role, id or description. */
function boxOf(node) {
  const text = node.password && node.text ? '•'.repeat(node.text.length) : node.text || node.hint;
  if (!text || (node.className.includes('Cell') && text.includes(','))) return [];
  const { x, y } = centreOf(node.rect);
  const width = Math.min(text.length * CHAR_WIDTH, node.rect.right - node.rect.left);
  const left = /Button|Tab$/.test(node.className) ? x - width / 2 : node.rect.left;
  return [element({ text, source: 'pixels', rect: { left, top: y - 8, right: left + width, bottom: y + 8 } })];
}

/** The judge's verdict on a reading, with the number of times that it looked and that it wanted the picture. */
export async function verdictOn(reading, action, { os = 'android', memory = new Memory(), frame = undefined } = {}) {
  let [looks, pictures] = [0, 0];
  let scene;
  const masked = reading && maskReading(reading);
  const began = performance.now();
  const verdict = await judge(action, {
    async scene() {
      looks++;
      scene ??= masked && new Scene(masked, { memory, os });
      return scene;
    },
    async frameOf() {
      pictures++;
      return frame;
    },
    bounds: async () => reading?.bounds ?? BOUNDS,
    lastSeen: masked,
  });
  return { ...verdict, looks, pictures, ms: performance.now() - began };
}

/** An action in few words: `tap 10 20`, `swipe 10 20 300 20`, `text "hi\n"`, `key enter`, `shell ls`, `url …`. */
export function actionOf(written: string) {
  const [, verb, rest] = /^(\S+) ?(.*)$/s.exec(written);
  const [x, y, toX, toY] = rest.split(' ').map(Number);
  const actions = {
    tap: () => ({ type: 'tap', x, y }),
    double: () => ({ type: 'doubleTap', x, y }),
    long: () => ({ type: 'longPress', x, y, durationMs: 800 }),
    swipe: () => ({ type: 'drag', from: { x, y }, to: { x: toX, y: toY }, durationMs: 300, steps: 10 }),
    scroll: () => ({ type: 'scroll', x, y, dx: toX, dy: toY, steps: 10 }),
    text: () => ({ type: 'text', text: JSON.parse(rest), delayMs: 0, keystrokes: false }),
    key: () => ({ type: 'key', combo: rest }),
    shell: () => ({ type: 'shell', command: rest, timeoutMs: 1000 }),
    url: () => ({ type: 'openUrl', url: rest }),
  };
  return actions[verb]?.() ?? { type: verb };
}
