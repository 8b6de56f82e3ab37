import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import x11 from 'x11';
import { FakeMac } from './fake-mac.ts';
import { RETINA } from './mirroring-app.ts';

const [KEY_DOWN, KEY_UP, BUTTON_DOWN, BUTTON_UP, MOTION, EXPOSE] = [2, 3, 4, 5, 6, 12];
const KEYSYMS = {
  32: 'space',
  65288: 'backspace',
  65289: 'tab',
  65293: 'enter',
  65307: 'escape',
  65361: 'left',
  65363: 'right',
  65505: 'shift',
  65515: 'cmd',
};
/** X11 has no smooth wheel, so each click of buttons 4 to 7 counts as one point. */
const WHEEL = { 4: [0, 1], 5: [0, -1], 6: [1, 0], 7: [-1, 0] };
const BORROWED = [
  'system',
  'launch',
  'mirroringPid',
  'controls',
  'pressButton',
  'isActive',
  'raise',
  'clipboard',
  'setClipboard',
];

async function startXvfb() {
  const options = ['-displayfd', '3', '-screen', '0', '2000x1800x24', '-nolisten', 'tcp', '-noreset', '-r'];
  const server = spawn('Xvfb', options, { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  const [number] = await once(server.stdio[3], 'data');
  return { server, display: `:${String(number).trim()}` };
}

/**
 * The demo phone in a real window on an X server of its own, at two pixels to a point. It has no tree and no Vision.
 * Start a host on it with `startTestHost(desktop.hostOptions)`.
 */
export async function startX11Desktop({ animationMs = 0 } = {}) {
  const { server, display } = await startXvfb();
  const { client: X, screen, min_keycode: first, max_keycode: last } = await promisify(x11.createClient)({ display });
  X.on('error', () => {});
  // The library would share one cache of atoms among all servers.
  X.atoms = {};
  const ask = (request, ...args) => promisify(X[request].bind(X))(...args);
  const atom = (name) => ask('InternAtom', false, name);
  const keysyms = await ask('GetKeyboardMapping', first, last - first);
  const { root } = screen[0];
  const mac = new FakeMac({ animationMs, backgroundProblem: 'there is no SkyLight here' });
  const { app, window } = mac;
  app.scrollsBy = ['wheel'];

  const setProperty = async (id, name, type, value) => {
    const bytes = typeof value === 'string' ? Buffer.from(value) : Buffer.from(new Uint32Array(value).buffer);
    X.ChangeProperty(0, id, await atom(name), await atom(type), typeof value === 'string' ? 8 : 32, bytes);
  };

  /** Does a window manager's work: makes the server's windows match the Mac's stack, places and focus. */
  const shown = new Map();
  async function arrange() {
    const { KeyPress, KeyRelease, ButtonPress, ButtonRelease, ButtonMotion, Exposure } = x11.eventMask;
    const eventMask = KeyPress | KeyRelease | ButtonPress | ButtonRelease | ButtonMotion | Exposure;
    const backToFront = mac.stack.toSorted((a, b) => b.layer - a.layer).reverse();
    for (const each of backToFront) {
      const place = [each.x, each.y, each.w, each.h].map((points) => points * RETINA);
      if (!shown.has(each.id)) {
        each.id = X.AllocID();
        shown.set(each.id, each);
        X.CreateWindow(each.id, root, ...place, 0, 0, 0, 0, { eventMask, backgroundPixel: 0x888888 });
        await setProperty(each.id, '_NET_WM_PID', 'CARDINAL', [each.pid]);
        await setProperty(each.id, 'WM_CLASS', 'STRING', `app\0${each.owner}\0`);
        await setProperty(each.id, '_NET_WM_NAME', 'UTF8_STRING', each.title || 'Untitled');
        X.MapWindow(each.id);
      }
      X.MoveResizeWindow(each.id, ...place);
      X.RaiseWindow(each.id);
    }
    for (const [id, each] of shown) if (!mac.stack.includes(each)) X.UnmapWindow(id);
    await setProperty(
      root,
      '_NET_CLIENT_LIST_STACKING',
      'WINDOW',
      backToFront.map(({ id }) => id),
    );
    X.SetInputFocus(mac.stack.find(({ pid }) => pid === mac.activePid).id, 1);
    await ask('GetInputFocus');
  }

  // Without a compositor a covered window has no pixels, so the editor stands beside the phone.
  Object.assign(mac.editor, { x: 750, w: 240 });
  await arrange();
  const pen = X.AllocID();
  X.CreateGC(pen, window.id);

  let painting;
  let stale = false;
  function paint() {
    stale = true;
    painting ??= (async () => {
      await new Promise(setImmediate);
      while (stale) {
        stale = false;
        const { width, height, rgba } = await app.picture();
        // RGBA becomes BGRx: reversed to ABGR, then moved up by one byte.
        const pixels = Buffer.concat([rgba, Buffer.alloc(4)]).swap32();
        X.PutImage(2, window.id, pen, width, height, 0, 0, 0, 24, pixels.subarray(1, rgba.length + 1));
        await ask('GetInputFocus');
      }
      painting = undefined;
    })().catch(() => {});
    return painting;
  }
  app.on('change', paint);

  let wheel;
  function turnWheel(at, [dx, dy]) {
    if (!wheel) {
      setImmediate(() => {
        app.receive(wheel, 'foreground');
        wheel = undefined;
      });
    }
    wheel = { type: 'wheel', ...at, dx: dx + (wheel?.dx ?? 0), dy: dy + (wheel?.dy ?? 0) };
  }

  X.on('event', ({ type, wid, keycode, x, y }) => {
    const at = { x: x / RETINA, y: y / RETINA };
    if (type === EXPOSE) paint();
    else if (type < KEY_DOWN || type > MOTION) return;
    else if (wid !== window.id) mac.strays.push({ type, to: shown.get(wid).owner });
    else if (type === KEY_DOWN || type === KEY_UP) {
      const [keysym] = keysyms[keycode - first];
      app.receive(
        { type: 'key', key: KEYSYMS[keysym] ?? String.fromCharCode(keysym), down: type === KEY_DOWN },
        'foreground',
      );
    } else if (type === MOTION) app.receive({ type: 'drag', ...at }, 'foreground');
    else if (keycode === 1) app.receive({ type: type === BUTTON_UP ? 'up' : 'down', ...at }, 'foreground');
    else if (type === BUTTON_DOWN) turnWheel(at, WHEEL[keycode]);
  });
  await paint();

  const platform = mac.platform();
  function startChild() {
    const env = { PATH: process.env.PATH, DISPLAY: display };
    const child = fork(join(import.meta.dirname, 'x11.child.ts'), [RETINA, ...BORROWED], {
      env,
      serialization: 'advanced',
      execArgv: ['--import', 'tsx'],
    });
    const listeners = [];
    child.on('error', () => {});
    child.on('message', async (message) => {
      if (!message.mac) return listeners.map((listener) => listener(message));
      const value = await platform[message.name](...message.args);
      if (message.name === 'raise') await arrange();
      child.send({ mac: message.mac, value });
    });
    return {
      send(message) {
        if (message.method === 'play') app.expect(message.args[0]);
        child.send(message);
      },
      onMessage: (listener) => listeners.push(listener),
      onExit: (listener) => child.once('close', listener),
      kill: () => child.kill(),
    };
  }

  return {
    mac,
    device: mac.device,
    /** Call it after changing the Mac's windows. */
    arrange,
    /** Resolves once the window shows the present state. */
    paint,
    hostOptions: { env: { PHONE_HARNESS_PLATFORM: 'ios' }, shell: { startChild } },
    async close() {
      app.off('change', paint);
      mac.device.reset();
      X.terminate();
      server.kill();
      await once(server, 'close');
    },
  };
}
