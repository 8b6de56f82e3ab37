// The peers' own on-phone readers, served at the cost of ours. Beating only their fallbacks would mislead.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import type { SimulatedPhone } from '../../simulators/adb/phone.ts';
import { keyName } from '../../simulators/adb/programs/input.ts';
import { nodeXml, screenshotOf } from '../../simulators/adb/programs/screen.ts';
import { VERSIONS } from './install.ts';

/** agent-device's figure. mobilecli's is not published, so it gets the same. */
const QUIET_MS = 100;

/** Gives a wait for the screen to have been still, which ends after `limitMs` at the latest. */
function idleWait({ device }: SimulatedPhone) {
  let changedAt = 0;
  device.on('change', () => (changedAt = performance.now()));
  return async (limitMs: number) => {
    const end = performance.now() + limitMs;
    const left = () => Math.min(end, changedAt + QUIET_MS) - performance.now();
    while (left() > 0) await delay(left());
  };
}

const boxOf = ({ left, top, right, bottom }) => ({ x: left, y: top, width: right - left, height: bottom - top });

/** mobile-mcp's engine: JSON-RPC over HTTP on an abstract socket. */
export function serveMobilecli(phone: SimulatedPhone): void {
  const idle = idleWait(phone);
  const nodeOf = (node) => ({
    class: node.className,
    text: node.text,
    hint: node.hint,
    'content-desc': node.desc,
    'resource-id': node.id,
    focused: node.focused,
    enabled: node.enabled,
    checked: node.checked === true,
    selected: node.selected,
    visible: true,
    rect: boxOf(node.rect),
    children: node.children.map(nodeOf),
  });
  // `run-as` fails for an app that is not debuggable.
  for (const [name, code] of Object.entries({ pkill: 1, appops: 0, 'run-as': 1 })) phone.programs.set(name, () => code);
  phone.programs.set('com.mobilenext.mobilecli.DeviceServer', async ({ env }) => {
    const methods = {
      'device.version': () => ({
        dexSha256: createHash('sha256').update(phone.files.get(env.CLASSPATH)).digest('hex'),
      }),
      async 'device.dump.ui'({ waitUntilIdle = 0 }) {
        await idle(waitUntilIdle);
        await phone.spend('residentTree');
        return { hierarchy: [nodeOf(phone.device.tree())] };
      },
    };
    const server = createServer(async (request, response) => {
      const { id, method, params } = await json(request).catch(() => ({}));
      if (method && !methods[method]) phone.unknown.push(method);
      const body = JSON.stringify({ jsonrpc: '2.0', id, result: await methods[method]?.(params ?? {}) });
      response.writeHead(200, { connection: 'close', 'content-length': Buffer.byteLength(body) }).end(body);
    });
    await phone.spend('residentStart');
    phone.sockets.set('localabstract:mobilecli-server', (stream) => server.emit('connection', stream));
  });
}

const HELPER = 'com.callstack.agentdevice.snapshothelper';
const PROTOCOL = {
  agentDeviceProtocol: 'android-snapshot-helper-v1',
  helperApiVersion: 2,
  outputFormat: 'uiautomator-xml',
};

function agentDeviceCommands(phone: SimulatedPhone) {
  const { device } = phone;
  const idle = idleWait(phone);
  const snapshot = (limitMs: number) => async () => {
    await idle(limitMs);
    await phone.spend('residentTree');
    const root = device.tree();
    const window = {
      'window-index': 0,
      'window-type': 1,
      'window-layer': 0,
      'window-active': true,
      'window-focused': true,
    };
    const extra = (node) => ({
      'visible-to-user': true,
      editable: node.editable,
      'hint-showing': node.editable && node.text === node.hint,
      checked: node.checked ?? undefined,
      ...(node === root && { ...window, 'window-bounds': `[0,0][${device.width},${device.height}]` }),
    });
    const body = `<?xml version='1.0' encoding='UTF-8' ?><hierarchy rotation="0">${nodeXml(root, 0, extra)}</hierarchy>`;
    const sizes = { displayWidth: device.width, displayHeight: device.height, pixelDensity: device.density };
    const counts = { byteLength: Buffer.byteLength(body), nodeCount: device.elements().length, windowCount: 1 };
    return { body, ...sizes, ...counts, truncated: false, rootPresent: true, captureMode: 'interactive-windows' };
  };
  return {
    snapshot: snapshot(500),
    'snapshot-short-idle': snapshot(100),
    'snapshot-immediate': snapshot(0),
    focus: () => ({ focusedPackage: device.currentApp, windowType: 1 }),
    screenshot: async () => ({ payloadBase64: (await screenshotOf(phone)).toString('base64') }),
    viewport() {
      const keys = Object.entries(device.keyboard ? boxOf(device.keyboard) : {});
      const keyboard = keys.map(([name, value]) => [`keyboard${name[0].toUpperCase()}${name.slice(1)}`, value]);
      return { x: 0, y: 0, width: device.width, height: device.height, ...Object.fromEntries(keyboard) };
    },
    async input({ kind, x, y, keyCode, text }) {
      await phone.spend('residentInput');
      if (kind === 'key') device.key(keyName(keyCode));
      else device.tap(x, y);
      if (kind === 'fill') device.setText(text);
      return { injected: true };
    },
    async gesture({ kind, pointers: [{ samples }] }) {
      await phone.spend('residentInput');
      const start = performance.now();
      for (const [index, { x, y, offsetMs }] of samples.entries()) {
        const wait = start + offsetMs - performance.now();
        if (wait > 0) await delay(wait);
        device.touch(index === 0 ? 'down' : index === samples.length - 1 ? 'up' : 'move', x, y, {
          at: start + offsetMs,
        });
      }
      return { kind, injectedEvents: samples.length };
    },
    async app({ packageName }) {
      await phone.spend('command');
      device.launch(packageName);
      return { launchOutputBase64: Buffer.from('Status: ok\n').toString('base64') };
    },
    quit: () => ({}),
  };
}

/** agent-device's instrumentation, already installed: one request for each connection to a TCP port. */
export function serveAgentDevice(phone: SimulatedPhone, modules: string): void {
  const apk = `agent-device/android/snapshot-helper/dist/agent-device-android-snapshot-helper-${VERSIONS.agentDevice}`;
  const { versionCode } = JSON.parse(readFileSync(join(modules, `${apk}.manifest.json`), 'utf8'));
  phone.packages.set(HELPER, { versionCode });
  phone.files.set(`/data/app/${HELPER}/base.apk`, readFileSync(join(modules, `${apk}.apk`)));
  const commands = agentDeviceCommands(phone);
  const lines = (fields: object, prefix = '') =>
    Object.entries(fields)
      .map(([key, value]) => `${prefix}${key}=${value}\n`)
      .join('');
  let running = new AbortController();

  async function answer(stream: Duplex): Promise<void> {
    const [line] = await once(createInterface({ input: stream }), 'line');
    const [name, requestId, payload] = line.split(' ');
    const { body = '', ...fields } = await commands[name](
      payload && JSON.parse(Buffer.from(payload, 'base64').toString()),
    );
    stream.end(`${lines({ ...PROTOCOL, requestId, ok: true, ...fields })}\n${body}`);
    if (name === 'quit') running.abort();
  }

  const am = phone.programs.get('am');
  phone.programs.set('pidof', ({ args, out }) => (args[0] === HELPER ? 1 : out('4321\n')));
  phone.programs.set('am', async (process) => {
    const { args, out } = process;
    if (args[0] === 'force-stop' && args[1] === HELPER) running.abort();
    if (args[0] !== 'instrument' || !args.includes('sessionPort')) return am(process);
    const socket = `tcp:${args[args.indexOf('sessionPort') + 1]}`;
    running = new AbortController();
    await phone.spend('residentStart');
    phone.sockets.set(socket, answer);
    const ready = { ...PROTOCOL, sessionReady: true, sessionCommands: Object.keys(commands).join() };
    out(`${lines(ready, 'INSTRUMENTATION_STATUS: ')}INSTRUMENTATION_STATUS_CODE: 2\n`);
    await Promise.race([once(running.signal, 'abort'), once(process.signal, 'abort')]);
    phone.sockets.delete(socket);
    out(`${lines({ ...PROTOCOL, ok: true }, 'INSTRUMENTATION_RESULT: ')}INSTRUMENTATION_CODE: 0\n`);
  });
}
