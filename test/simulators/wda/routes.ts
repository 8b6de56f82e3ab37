import type { DemoDevice } from '../../../app/phones/demo/device.ts';
import { dialogText, showsDialog, sourceOf } from './source.ts';

const SCALE = 2;
const RUNNER = 'com.facebook.WebDriverAgentRunner.xctrunner';
const SPRINGBOARD = 'com.apple.springboard';
const APPLE_APPS = {
  'com.apple.Preferences': 'Settings',
  'com.apple.MobileSMS': 'Messages',
  'com.apple.mobilenotes': 'Notes',
  'com.apple.MobileAddressBook': 'Contacts',
  'com.apple.mobileslideshow': 'Photos',
};
const ORIENTATIONS = {
  PORTRAIT: 'portrait',
  LANDSCAPE: 'landscape_left',
  UIA_DEVICE_ORIENTATION_LANDSCAPERIGHT: 'landscape_right',
};

export const refusal = (status, error, message = error) => Object.assign(new Error(message), { status, error });

/** Plays W3C pointer actions as XCTest does: every finger on one clock, moving in straight lines. */
function playActions(device: DemoDevice, fingers) {
  const events = [];
  for (const [pointer, { parameters, actions }] of fingers.entries()) {
    if (parameters?.pointerType !== 'touch')
      throw refusal(500, 'unknown error', "Only pointer type 'touch' is supported");
    let [at, place, down] = [0, undefined, false];
    for (const { type, duration = 0, x, y } of actions) {
      if (type === 'pointerMove') {
        const steps = down ? Math.ceil(duration / 16) : 0;
        for (let step = 1; step <= steps; step++) {
          const part = step / steps;
          const point = { x: place.x + (x - place.x) * part, y: place.y + (y - place.y) * part };
          events.push({ phase: 'move', pointer, at: at + duration * part, ...point });
        }
        place = { x, y };
      } else if (type !== 'pause') {
        if (!place)
          throw refusal(500, 'unknown error', `The '${type}' action item must be preceded by pointerMove item`);
        down = type === 'pointerDown';
        events.push({ phase: down ? 'down' : 'up', pointer, at, ...place });
      }
      at += duration;
    }
  }
  const start = performance.now() - Math.max(...events.map(({ at }) => at));
  for (const { phase, x, y, pointer, at } of events.sort((a, b) => a.at - b.at)) {
    device.touch(phase, x, y, { pointer, at: start + at });
  }
}

/** The routes that we use, by method and path. `free` ones answer without a session too; `only-free` ones only so. */
export function routesOf(device: DemoDevice, phone) {
  const atHome = () => device.currentApp === 'com.android.launcher3';
  const frontId = () => (phone.runnerInFront ? RUNNER : atHome() ? SPRINGBOARD : device.currentApp);
  const appOf = (bundleId) => {
    const app = device.findApp(APPLE_APPS[bundleId] ?? bundleId);
    if (!app) throw refusal(500, 'unknown error', `Application "${bundleId}" is unknown to FrontBoard.`);
    return app.id;
  };
  const open = ({ bundleId }) => {
    phone.runnerInFront = bundleId === RUNNER;
    if (!phone.runnerInFront) device.launch(appOf(bundleId));
  };
  const found = (id, rect) => {
    if (!rect) throw refusal(404, 'no such element');
    const { left: x, top: y } = rect;
    const full = phone.settings.shouldUseCompactResponses === false && phone.settings.elementResponseAttributes;
    return {
      ELEMENT: id,
      ...(full?.includes('rect') && { rect: { x, y, width: rect.right - x, height: rect.bottom - y } }),
    };
  };
  let icon;

  return {
    'GET /status only-free': () => ({
      ready: true,
      os: { name: 'iOS', version: '18.5' },
      ios: { ip: null },
      build: { productBundleIdentifier: 'com.facebook.WebDriverAgentRunner' },
    }),
    'POST /session only-free': ({ capabilities }) => {
      if (typeof capabilities !== 'object') throw refusal(500, 'session not created');
      phone.session = crypto.randomUUID().toUpperCase();
      return { sessionId: phone.session, capabilities: {} };
    },
    'POST /appium/settings': ({ settings }) => Object.assign(phone.settings, settings),
    'GET /wda/device/info free': () => ({ name: 'Test iPhone', model: 'iPhone', isSimulator: false }),
    'GET /wda/batteryInfo': () => ({ level: 0.8100000023841858, state: 1 }),
    'GET /wda/locked free': () => device.locked,
    'GET /wda/activeAppInfo free': () => ({ pid: 61, bundleId: frontId(), name: '' }),
    'GET /window/size free': () => ({ width: device.width, height: device.height }),
    'GET /screenshot free': async () => (await (await device.render(SCALE)).png()).toString('base64'),
    'GET /source free': () => {
      const system = phone.settings.defaultActiveApplication === SPRINGBOARD;
      const label = system || atHome() ? ' ' : device.findApp(device.currentApp).label;
      const bundleId = phone.oldBuild ? undefined : system ? SPRINGBOARD : frontId();
      return sourceOf(device, { bundleId, label }, { blank: phone.systemOwnsAlerts && showsDialog(device) && !system });
    },
    'GET /alert/text free': () => {
      if (!showsDialog(device)) throw refusal(404, 'no such alert');
      return dialogText(device);
    },
    'POST /actions': ({ actions }) => playActions(device, actions),
    'POST /wda/keys': ({ value }) => void device.type(value.join('')),
    'POST /wda/pressButton': ({ name }) => void device.key(name),
    'POST /wda/homescreen only-free': () => {
      phone.runnerInFront = false;
      device.key('home');
    },
    'GET /element/active': () => found('CARET', device.elements().find(({ focused }) => focused)?.rect),
    'POST /element': ({ using, value }) => {
      const parts = /^type == "XCUIElementType(\w+)"(?: AND label ==\[c\] "((?:[^"\\]|\\.)*)")?$/s.exec(value);
      if (using !== 'predicate string' || !parts) throw refusal(400, 'invalid selector');
      if (parts[1] === 'Keyboard') return found('KEYBOARD', device.keyboard);
      const name = parts[2].replace(/\\(.)/g, '$1').toLowerCase();
      icon = device.elements().find(({ text, id }) => id.endsWith('/label') && text.toLowerCase() === name)?.rect;
      return found('ICON', icon);
    },
    'POST /element/ICON/click': () => device.tap((icon.left + icon.right) / 2, icon.top),
    'POST /element/CARET/clear': () => void device.setText(''),
    'POST /wda/apps/launch': open,
    'POST /wda/apps/activate': open,
    'POST /wda/apps/terminate': ({ bundleId }) => device.stopApp(appOf(bundleId)) ?? true,
    'POST /url': ({ url }) => void device.openUrl(url),
    // A real iPhone keeps its clipboard from an app in the background, and does not say so.
    'POST /wda/getPasteboard free': () => Buffer.from(phone.runnerInFront ? device.clipboard : '').toString('base64'),
    'POST /wda/setPasteboard free': ({ content }) => {
      if (phone.runnerInFront) device.clipboard = Buffer.from(content, 'base64').toString();
    },
    'GET /orientation free': () => Object.keys(ORIENTATIONS).find((name) => ORIENTATIONS[name] === device.orientation),
    'POST /orientation free': ({ orientation }) => device.rotate(ORIENTATIONS[orientation]),
  };
}
