import { DemoDevice } from '../../../app/phones/demo/device.ts';

const SCALE = 2;

export class Answer extends Error {
  readonly status: number;
  readonly body: object;
  constructor(status: number, body: object) {
    super();
    this.status = status;
    this.body = body;
  }
}

/** The host of a cloud iPhone, which takes ops. */
export class ControlledIphone {
  readonly device = new DemoDevice({ size: { width: 390, height: 844, density: 1 }, animationMs: 0, blink: false });
  /** Ops that this host does not list. */
  without = ['tree', 'raw', 'nav.back', 'apps.current'];
  /** The gateway leaves the code out of its refusals. */
  dropsCodes = false;

  get ops(): string[] {
    return Object.keys(this.#handlers()).filter((op) => !this.without.includes(op));
  }

  async run(op: string, kw: object): Promise<unknown> {
    if (!this.ops.includes(op)) throw new Answer(400, { error: `Unsupported: no ${op}`, unsupported: true });
    if (this.device.locked && /^(input|nav|url)\.|^apps\.launch|^screen\.require/.test(op)) {
      throw new Answer(409, { error: 'the phone is locked', ...(!this.dropsCodes && { code: 'locked' }) });
    }
    return (await this.#handlers()[op](kw)) ?? null;
  }

  #handlers() {
    const { device } = this;
    // A real host's bounds can stay upright after a turn.
    const bounds = () => ({ x: 0, y: 0, w: 390, h: 844, id: 'iphone' });
    const box = ({ left, top, right, bottom }) => ({
      x: (left + right) / 2,
      y: (top + bottom) / 2,
      w: right - left,
      h: bottom - top,
    });
    const fail = (message: string) => {
      throw new Answer(502, { error: `RuntimeError: ${message}` });
    };
    return {
      'screen.capture': async () => ({
        png_b64: (await (await device.render(SCALE)).png()).toString('base64'),
        bounds: bounds(),
      }),
      'screen.bounds': bounds,
      'screen.require': bounds,
      'screen.text': () =>
        device
          .elements()
          .filter(({ text }) => text)
          .map(({ text, rect }) => ({ text, confidence: 1, source: 'pixels', ...box(rect) })),
      tree: () =>
        device.elements().map(({ text, desc, id, className, clickable, rect }) => ({
          text,
          desc,
          id,
          class: className,
          clickable,
          ...box(rect),
        })),
      raw: ({ cmd }) => `ran ${cmd}`,
      'input.tap': ({ x, y }) => device.tap(x, y),
      'input.press': ({ x, y, duration }) => device.swipe({ x, y }, { x, y }, duration * 1000),
      'input.drag': ({ x1, y1, x2, y2, duration }) => device.swipe({ x: x1, y: y1 }, { x: x2, y: y2 }, duration * 1000),
      'input.scroll': ({ x, y, dx, dy }) => device.scroll(x, y, dx, dy),
      'input.keys': ({ combo }) =>
        void (device.key(combo === 'delete' ? 'backspace' : combo) || fail(`unknown key '${combo}'`)),
      'input.text': ({ s }) => void device.type(s),
      'input.reset': () => ({ ok: true }),
      'nav.home': () => void device.key('home'),
      'nav.back': () => void device.key('back'),
      'nav.recents': () => void device.key('recents'),
      'apps.launch': ({ name, fresh }) =>
        device.findApp(name) ? device.launch(name, { fresh }) : fail(`no installed app matches '${name}'`),
      'apps.current': () => device.currentApp,
      'apps.list': ({ include_system }) =>
        device.apps.filter((app) => include_system || !app.system).map(({ id }) => id),
      'session.state': () => (device.locked ? 'locked' : 'ready'),
      'session.require': bounds,
      'url.open': ({ url }) => {
        device.openUrl(url);
        return 'com.apple.mobilesafari';
      },
      'device.wake': () => {
        const was = device.locked ? 'locked' : 'ready';
        device.unlock();
        return { state: 'ready', was, woke: was === 'locked', through: 'home' };
      },
      'device.rotate': ({ to }) => {
        device.rotate(to);
        return { device: to, orientation: to, turned: true, lock: false };
      },
    };
  }
}
