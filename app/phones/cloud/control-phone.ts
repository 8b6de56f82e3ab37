import { z } from 'zod';
import { unsupported } from '../../calls/ops.ts';
import { HarnessError } from '../../common/errors.ts';
import { frameFromEncoded } from '../../screen/frame.ts';
import { type Bounds, type Element, element, type Tree } from '../../screen/model.ts';
import type { Phone, PhoneInfo } from '../phone.ts';
import { controlHands, type Files } from './control-hands.ts';
import { type ControlLink, isAsleep } from './control-link.ts';

const geometry = { x: z.number(), y: z.number(), w: z.number(), h: z.number() };
const text = z.string().catch('');
const boundsShape = z.object({ ...geometry, id: z.union([z.string(), z.number()]).catch('remote') });
const capture = z.object({ png_b64: z.string(), bounds: boundsShape });
const boxes = z.array(z.object({ ...geometry, text, confidence: z.number().catch(1) }));
const nodes = z.array(
  z.object({ ...geometry, text, desc: text, id: text, class: text, clickable: z.boolean().catch(false) }),
);

/** The host gives centres. */
const rectOf = ({ x, y, w, h }: Omit<Bounds, 'id'>) => ({
  left: x - w / 2,
  top: y - h / 2,
  right: x + w / 2,
  bottom: y + h / 2,
});

/** A phone behind a control link. It can do what its host lists, and nothing else. */
export async function controlPhone(
  link: ControlLink,
  info: PhoneInfo,
  files: Files,
  opening: AbortSignal,
): Promise<Phone> {
  const ops = await link.ops(opening);
  const hands = controlHands(link, ops, files);
  let pictured: Bounds | undefined;
  let launched: string | null = null;

  async function read<T>(op: string, shape: z.ZodType<T>, signal: AbortSignal, kw = {}, moreMs = 0): Promise<T> {
    if (!ops.has(op)) throw unsupported(phone, op);
    return link.op(op, kw, shape, signal, moreMs);
  }

  /** The host's bounds can lag behind a turn of the phone, and its pictures do not. */
  function upright(bounds: Bounds, like: { w: number; h: number } | undefined): Bounds {
    return like && like.w > like.h !== bounds.w > bounds.h ? { ...bounds, w: bounds.h, h: bounds.w } : bounds;
  }

  const state = async (signal: AbortSignal) =>
    ops.has('session.state') ? read('session.state', z.string(), signal) : 'ready';
  const currentApp = (signal: AbortSignal) => read('apps.current', z.string().nullable(), signal);

  async function treeOf(elements: Promise<Element[]>, signal: AbortSignal): Promise<Tree> {
    const app = ops.has('apps.current') ? currentApp(signal) : null;
    const [found, bounds, front] = await Promise.all([elements, pictured ?? phone.ensure(signal), app]);
    return { elements: found, bounds, app: front, keyboard: null };
  }

  async function labels(signal: AbortSignal): Promise<Element[]> {
    const found = await read('screen.text', boxes, signal, { min_confidence: 0 });
    return found.map((box) =>
      element({ text: box.text, confidence: box.confidence, source: 'pixels', rect: rectOf(box) }),
    );
  }

  async function treeNodes(signal: AbortSignal): Promise<Element[]> {
    const found = await read('tree', nodes, signal);
    if (found.length === 0) throw new HarnessError('TreeUnavailable', 'The cloud phone gave an empty tree. Try again.');
    return found.map(({ class: className, text, desc, id, clickable, ...box }) => {
      const kind = { editable: /TextField|SearchField|EditText/.test(className), password: /Secure/.test(className) };
      return element({ text, desc, id, clickable, className, ...kind, rect: rectOf(box) });
    });
  }

  const phone: Phone = {
    info,
    state,
    detail: async () => `cloud phone at ${link.host}`,
    locked: async (signal) => isAsleep(await state(signal)),
    async bounds(signal) {
      if (!ops.has('screen.bounds')) return (await phone.capture(signal)).bounds;
      const bounds = await read('screen.bounds', boundsShape.nullable(), signal);
      return bounds && upright(bounds, pictured);
    },
    // These phones have no passcode.
    async connect(signal) {
      if (isAsleep(await state(signal))) await hands.wake?.({ type: 'wake' }, signal);
    },
    async ensure(signal) {
      if (!ops.has('screen.require')) return (await phone.capture(signal)).bounds;
      return upright(await read('screen.require', boundsShape, signal), pictured);
    },
    async capture(signal) {
      const { png_b64, bounds } = await read('screen.capture', capture, signal);
      const frame = await frameFromEncoded(Buffer.from(png_b64, 'base64'), bounds);
      pictured = upright(bounds, { w: frame.width, h: frame.height });
      return { ...frame, bounds: pictured };
    },
    likelyApp: () => launched,
    ...(ops.has('screen.text') && { recognise: (signal) => treeOf(labels(signal), signal) }),
    ...(ops.has('tree') && { tree: (signal) => treeOf(treeNodes(signal), signal) }),
    ...(ops.has('apps.current') && { currentApp }),
    ...(ops.has('apps.list') && {
      listApps: (include_system, signal) => read('apps.list', z.array(z.string()), signal, { include_system }, 30_000),
    }),
    hands: { ...hands },
  };

  const { launch, home, rotate } = hands;
  if (launch) {
    phone.hands.launch = async (action, signal) => {
      launched = await launch(action, signal);
      return launched;
    };
  }
  if (home) {
    phone.hands.home = async (action, signal) => {
      await home(action, signal);
      launched = null;
    };
  }
  if (rotate) {
    phone.hands.rotate = async (action, signal) => {
      const outcome = await rotate(action, signal);
      await phone.capture(signal).catch(() => {});
      return outcome;
    };
  }
  return phone;
}
