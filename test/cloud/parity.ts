// Runs the same commands with the Python `phone-harness` and with ours, each against a stand-in of its own, and
// compares the requests. Usage: tsx test/cloud/parity.ts PATH_TO_THE_PYTHON_COMMAND
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { startCloudService } from '../simulators/cloud/service.ts';
import { sandboxEnv } from '../support/host.ts';
import { startCloudHost } from './host.ts';

const IPHONE_SCRIPT = `
open_app("Contacts")
scroll("down", 0.25)
drag(100, 500, 100, 300)
home()
open_app("Notes")
tap(200, 420)
long_press(200, 600, 1)
open_app("Messages")
tap_text("Sam")
tap_text("Message")
type_text("Hi 你好")
press("backspace")
app_switcher()
list_apps()
`;

const STEPS = [
  ...['login --no-browser', '', 'whoami', 'phone', 'ls', 'keys', 'keys create my laptop', 'keys revoke abc'],
  ...['history -n 150', 'start ios --for 90s --no-watch', 'start iPhone', 'show', 'watch --print'],
  { script: IPHONE_SCRIPT },
  ...['start -m 5 --no-watch', '', 'ls'],
  { script: 'home()' },
  ...['start profile-1 --no-watch', 'use s2', 'show s3', 'stop s3 --wait', 'stop'],
  {
    command: 'start Temporary\u00a0phone --no-watch',
    fault: { on: /^POST \/sessions$/, done: true, connection: 'cut' },
  },
  ...['stop --all', 'phone reset --yes', 'logout'],
];

// Ours reads the screen and the state before each action, for the consent gate.
const LOOKING = /\/ops$|\/op (screen|session)\./;
// Python leaves this to the host's default, and we name it.
const DEFAULTS = { 'input.scroll': { steps: 6 } };

function comparable({ line, headers, body }, secrets) {
  const kw = body?.kw && { kw: { ...DEFAULTS[body.op], ...body.kw } };
  const request = {
    line,
    body: body && { ...body, ...kw },
    type: headers['content-type']?.split(';')[0],
    authorization: headers.authorization,
    key: headers['idempotency-key'],
  };
  const named = secrets.reduce(
    (json, secret) => json.replaceAll(secret, secret.slice(0, -24)),
    JSON.stringify(request),
  );
  return JSON.parse(named.replace(/[\da-f]{32}/g, 'KEY'));
}

/** `connect` gives a way to run one command. The result has each step's requests, and what reached the phones. */
async function play(connect) {
  const [cloud, adb] = await Promise.all([startCloudService(), startAdbSimulator(null)]);
  cloud.history = Array.from({ length: 200 }, (_, at) => ({ sid: `h${at}`, usage_minutes: 1 }));
  const client = await connect(cloud, { ...adb.env, PHONE_HARNESS_CLOUD_OAUTH_CLIENT_ID: 'parity' });
  try {
    const played = [];
    for (const step of STEPS) {
      const { command, script, fault } = typeof step === 'string' ? { command: step } : step;
      if (fault) cloud.server.faults.push({ ...fault });
      const words = script ? [] : ['cloud', ...command.split(' ').filter(Boolean)];
      const { code, stderr } = await client.run(
        words.map((word) => word.replace('\u00a0', ' ')),
        script,
      );
      assert.equal(code, 0, `${client.name} failed at ${words.join(' ') || script}: ${stderr}`);
      const requests = cloud.server.requests.splice(0).filter(({ line }) => !LOOKING.test(line));
      played.push({ step: command ?? script, requests: requests.map((request) => comparable(request, cloud.secrets)) });
    }
    return { played, input: cloud.sessions.map(({ phone }) => phone.device.log) };
  } finally {
    await client.close();
    cloud.close();
    await adb.close();
  }
}

async function python(cloud, more) {
  const quiet = { PHONE_HARNESS_TELEMETRY: '0', PHONE_HARNESS_NO_UPDATE_CHECK: '1', BROWSER: 'true' };
  const { env, home, remove } = sandboxEnv({ ...cloud.env, ...more, ...quiet, PH_POSTHOG_HOST: cloud.url });
  const { PHONE_HARNESS_PLATFORM: _, ...unpinned } = env;
  async function run(words, script) {
    const child = spawn(process.argv[2], words, {
      env: { ...unpinned, HOME: home },
      stdio: ['pipe', 'ignore', 'pipe'],
    });
    child.stdin.end(script);
    const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    return { code, stderr };
  }
  return { name: 'Python', run, close: remove };
}

async function ours(cloud, more) {
  const host = await startCloudHost(cloud, {
    ...more,
    PHONE_HARNESS_ANDROID_READER: '0',
    PHONE_HARNESS_CLOUD_PRINT_CREDENTIALS: '1',
  });
  host.owner.answerAll('once');
  return { name: 'ours', run: (words, stdin) => host.cli(words, { stdin }), close: () => host.close() };
}

const theirs = await play(python);
const mine = await play(ours);
for (const [index, step] of theirs.played.entries()) assert.deepEqual(mine.played[index], step);
assert.deepEqual(mine.input, theirs.input);
const count = theirs.played.flatMap(({ requests }) => requests).length;
console.log(
  `${STEPS.length} commands: both clients sent the same ${count} requests, and the phones got the same input.`,
);
