import { HarnessError } from '../../../app/common/errors.ts';
import { contains, rectOf } from '../../../app/screen/model.ts';
import { serveDesktop } from '../../../native/desktop/serve.ts';
import { MirroringApp } from './mirroring-app.ts';

export const MIRRORING_PID = 4100;
export const EDITOR_PID = 4200;

const windowOf = (fields) => ({ title: '', layer: 0, onScreen: true, ...fields });

/**
 * A Mac with iPhone Mirroring behind an editor, and the demo phone in it. Change its fields to set a scene.
 * Start a host on it with `startTestHost(mac.hostOptions)`.
 */
export class FakeMac {
  readonly app;
  macOS = '26.2';
  installed = true;
  granted = { accessibility: true, screen: true };
  responsibleApp = { name: 'Phone Harness', bundleId: 'app.phoneharness.desktop' };
  backgroundProblem = null;
  running = true;
  /** Whether it reads text. It then gives the demo phone's labels exactly. */
  vision = true;
  window = windowOf({
    id: 93,
    pid: MIRRORING_PID,
    owner: 'iPhone Mirroring',
    title: 'iPhone Mirroring',
    x: 267,
    y: 57,
  });
  editor = windowOf({ id: 7, pid: EDITOR_PID, owner: 'Editor', x: 0, y: 30, w: 900, h: 860 });
  /** Front to back within each layer. */
  stack = [this.editor, this.window];
  activePid = EDITOR_PID;
  /** The app was told that it is active. */
  thinksActive = false;
  pointer = { x: 800, y: 400 };
  clipboard = 'what the person copied';
  /** Foreground events that went to another window. */
  strays = [];
  /** The names of the calls that change something. */
  calls = [];
  languages = [];
  /** What a press of one of the app's buttons leads to. */
  onButton = (_label) => this.app.show([]);
  readonly children = new Set();
  #grabbed;

  constructor({ animationMs = 0, size = { w: 354, h: 780 }, ...scene } = {}) {
    this.app = new MirroringApp(animationMs, size);
    Object.assign(this.window, size);
    this.app.clipboard = () => this.clipboard;
    Object.assign(this, scene);
  }

  get device() {
    return this.app.device;
  }

  get hostOptions() {
    return { env: { PHONE_HARNESS_PLATFORM: 'ios' }, shell: { startChild: () => this.startChild() } };
  }

  /** Puts a window in front of those on its layer. */
  open(fields) {
    const window = windowOf({ id: 500 + this.stack.length, owner: 'Other', pid: 4300, ...fields });
    this.stack.unshift(window);
    return window;
  }

  /** The child's own code in this process, with messages cloned as they would be. */
  startChild() {
    const [toHost, toChild, exits] = [[], [], []];
    let alive = true;
    const pass = (listeners) => (message) => {
      const copy = structuredClone(message);
      setImmediate(() => alive && listeners.map((listener) => listener(copy)));
    };
    // A process is told about Screen Recording once.
    const platform = this.platform(this.granted.screen);
    const { post } = platform;
    platform.post = async (...args) => alive && post(...args);
    const finish = serveDesktop(
      platform,
      { send: pass(toHost), onMessage: (listener) => toChild.push(listener) },
      process.pid,
    );
    const child = {
      send: (message) => {
        if (message.method === 'play') this.app.expect(message.args[0]);
        child.methods.add(message.method);
        pass(toChild)(message);
      },
      onMessage: (listener) => toHost.push(listener),
      onExit: (listener) => exits.push(listener),
      kill: () => void finish().then(child.crash),
      crash: () => {
        if (!this.children.delete(child)) return;
        alive = false;
        for (const listener of exits) listener(null);
      },
      methods: new Set(),
    };
    this.children.add(child);
    return child;
  }

  #visible() {
    const exists = ({ pid }) => this.running || pid !== MIRRORING_PID;
    return this.stack.filter(exists).toSorted((a, b) => b.layer - a.layer);
  }

  #under(point) {
    return this.#visible().find((window) => window.onScreen && !window.clickThrough && contains(rectOf(window), point));
  }

  #post(event, delivery) {
    this.thinksActive ||= event.type === 'keys-begin' && delivery === 'background';
    if (event.type === 'keys-begin') return;
    let [target, at] = [this.window, event];
    if (delivery === 'foreground') {
      if (event.type === 'move' || event.type === 'drag') this.pointer = { x: event.x, y: event.y };
      if (event.type === 'move') return;
      at = this.pointer;
      target =
        event.type === 'key'
          ? this.#visible().find(({ pid }) => pid === this.activePid)
          : (this.#grabbed ?? this.#under(at));
      if (event.type === 'down' || event.type === 'up') this.#grabbed = event.type === 'down' ? target : undefined;
    }
    if (target !== this.window) return void this.strays.push({ ...event, to: target?.owner });
    this.app.receive(event.type === 'key' ? event : { ...event, x: at.x - target.x, y: at.y - target.y }, delivery);
  }

  #raise({ id, pid }) {
    const window = this.stack.find((candidate) => candidate.id === id);
    this.stack = [window, ...this.stack.filter((other) => other !== window)];
    if (window === this.window) Object.assign(window, { w: this.device.width, h: this.device.height });
    this.activePid = pid;
  }

  platform(screenGranted = true) {
    const noted =
      (name, work = () => {}) =>
      async (...args) => {
        this.calls.push(name);
        work(...args);
      };
    return {
      system: async () => {
        const { macOS, installed, responsibleApp, backgroundProblem } = this;
        return {
          macOS,
          installed,
          responsibleApp,
          backgroundProblem,
          granted: { ...this.granted, screen: screenGranted },
        };
      },
      askFor: noted('askFor'),
      launch: noted('launch', (inFront) => {
        this.running = true;
        if (!this.stack.includes(this.window)) this.stack.push(this.window);
        if (inFront) this.window.onScreen = true;
      }),
      mirroringPid: async () => (this.running ? MIRRORING_PID : null),
      windows: async (everywhere) =>
        this.#visible()
          .filter(({ onScreen }) => everywhere || onScreen)
          .map((window) => ({ ...window, title: screenGranted ? window.title : '' })),
      controls: async () => (this.granted.accessibility ? this.app.controls : null),
      pressButton: noted('pressButton', (_window, label) => this.onButton(label)),
      inputOwner: async (at) => (at ? (this.#under(at)?.pid ?? null) : this.activePid),
      isActive: async ({ pid }) => pid === this.activePid || this.thinksActive,
      raise: noted('raise', (window) => this.#raise(window)),
      capture: () => this.app.picture(),
      recognise: async (_png, languages) => {
        if (this.vision === 'throws') throw new HarnessError('PhoneError', 'Vision failed.');
        if (!this.vision) return null;
        this.languages = languages;
        const { width: w, height: h } = this.device;
        return this.device.elements().flatMap(({ text, rect: { left, top, right, bottom } }) => {
          const rect = { left: left / w, top: top / h, right: right / w, bottom: bottom / h };
          return text && bottom > top ? [{ text, confidence: 1, rect }] : [];
        });
      },
      clipboard: async () => this.clipboard,
      setClipboard: async (text) => {
        this.clipboard = text;
      },
      pointer: async () => this.pointer,
      post: async (event, _window, delivery) => this.#post(event, delivery),
    };
  }
}
