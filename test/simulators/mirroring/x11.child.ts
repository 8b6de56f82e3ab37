// The desktop child as it runs under Xvfb: real window lists, capture and input. What only macOS can tell is asked of
// the test's `FakeMac`.
import { Window } from 'node-screenshots';
import { loadRobot, postByRobot } from '../../../native/desktop/robot-input.ts';
import { serveDesktop } from '../../../native/desktop/serve.ts';
import { captureOnScreen } from '../../../native/desktop/window-capture.ts';

const [scale, ...borrowed] = process.argv.slice(2);
const inPixels = (move) => (x, y) => move(x * scale, y * scale);
const real = await loadRobot();
const robot = { ...real, moveMouse: inPixels(real.moveMouse), dragMouse: inPixels(real.dragMouse) };

const waiting = new Map();
let asked = 0;
const askMac =
  (name) =>
  (...args) =>
    new Promise((resolve) => {
      waiting.set(++asked, resolve);
      process.send({ mac: asked, name, args: args.filter((arg) => !(arg instanceof AbortSignal)) });
    });

const platform = {
  ...Object.fromEntries(borrowed.map((name) => [name, askMac(name)])),
  windows: async () =>
    Window.all().map((window) => ({
      id: window.id(),
      pid: window.pid(),
      owner: window.appName(),
      title: window.title(),
      layer: window.pid() === process.ppid ? 3 : 0,
      onScreen: true,
      x: window.x() / scale,
      y: window.y() / scale,
      w: window.width() / scale,
      h: window.height() / scale,
    })),
  inputOwner: async () => null,
  recognise: async () => null,
  capture: ({ id }) => captureOnScreen(id),
  async pointer() {
    const { x, y } = real.getMousePos();
    return { x: x / scale, y: y / scale };
  },
  post: async (event) => event.type === 'trackpad' || postByRobot(robot, event),
};

const channel = {
  send: (message) => process.send(message),
  onMessage: (listener) =>
    process.on('message', (message) => (message.mac ? waiting.get(message.mac)(message.value) : listener(message))),
};
serveDesktop(platform, channel, process.ppid);
process.once('disconnect', () => process.exit());
