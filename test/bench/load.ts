// npm run bench:load [-- CALLS]: 50 agents share 20 demo phones over the real socket, with an owner answering prompts.
import { readdirSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { policy } from '../../app/consent/policy.ts';
import { openClient } from '../../cli-shim/client.ts';
import { terminalIo } from '../../cli-shim/terminal.ts';
import { deviceOf } from '../support/demo.ts';
import { startTestHost } from '../support/host.ts';
import { printMachine, printTable } from './figures.ts';

const AGENTS = 50;
const PHONES = 20;
const CALLS = Number(process.argv[2] ?? 100_000);
const READS = ['screen', 'current_app', 'observe', 'ui', 'connection_state'];
/** A prompt cannot be allowed in its first half second, which bounds how many a run can have. */
const TASKS_PER_PROMPT = 20;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const host = await startTestHost();
process.env.TMPDIR = host.home;
host.services.use(policy).change({ loopLimit: 1000, stepBudget: 100_000, thumbnailDays: 0 });
const devices = await Promise.all(Array.from({ length: PHONES }, (_, n) => deviceOf(host, `p${n}`)));
const faults = {
  'Actions on a wrong phone': 0,
  'Tasks that another agent broke into': 0,
  'Prompts answered for a wrong caller': 0,
  'Other errors': 0,
};
const samples = [];
let [calls, tasks, prompts] = [0, 0, 0];

// The owner allows the agents with even numbers, and denies the rest with a note that names them.
void (async () => {
  for (;;) {
    const { agent } = await host.owner.nextPrompt();
    await host.owner.answer(Number(agent.name) % 2 ? 'deny' : 'once', `for ${agent.name}.`);
  }
})();

function sample() {
  collectGarbage();
  const { heapUsed, rss } = process.memoryUsage();
  const temporary = readdirSync(host.home, { recursive: true }).filter((path) => !/^(config|state|cache)/.test(path));
  samples.push([
    calls,
    (heapUsed / 2 ** 20).toFixed(0),
    (rss / 2 ** 20).toFixed(0),
    readdirSync('/dev/fd').length,
    temporary.length,
  ]);
}

async function task(agent, number) {
  const phone = (agent * 7 + number * 13) % PHONES;
  const device = devices[phone];
  const client = await openClient({
    env: { ...host.env, ANDROID_SERIAL: `p${phone}` },
    via: 'node',
    name: String(agent),
    io: { ...terminalIo(), notice() {} },
  });
  const call = (name, args) => {
    if (++calls % (CALLS / 10) === 0) sample();
    return client.request('call', { name, args });
  };
  try {
    const word = `q${agent}x${number}q`;
    await call('open_app', { name: 'Contacts', fresh: true });
    await call('tap_text', { query: 'Search' });
    for (const part of word.split(/(?=x)/)) {
      await call('type_text', { text: part });
      for (let n = 0; n < 48; n++) await call(READS[n % READS.length]);
    }
    await call('set_clipboard', { text: word });
    if (devices.some((other) => other !== device && other.clipboard === word) || device.clipboard !== word)
      faults['Actions on a wrong phone']++;
    if (device.focusedText !== word) faults['Tasks that another agent broke into']++;
    if (number % TASKS_PER_PROMPT === 0) {
      prompts++;
      const answer = await call('get_clipboard').catch((error) => error.message);
      if (!answer.includes(agent % 2 ? `for ${agent}.` : word)) faults['Prompts answered for a wrong caller']++;
    }
  } catch (error) {
    if (faults['Other errors']++ < 5) console.error(error);
  } finally {
    device.log.length = 0;
    client.close();
  }
}

// A phone keeps its last picture, so each has one taken before memory is sampled.
await Promise.all(devices.map((_, n) => host.call('wait_stable', {}, { selector: { id: `demo:p${n}` } })));

printMachine();
const started = performance.now();
await Promise.all(
  Array.from({ length: AGENTS }, async (_, agent) => {
    while (calls < CALLS) await task(agent, ++tasks);
  }),
);
const seconds = (performance.now() - started) / 1000;
console.log(
  `${calls} calls in ${tasks} tasks with ${prompts} prompts took ${seconds.toFixed(0)} s: ${(calls / seconds).toFixed(0)} calls a second.\n`,
);
printTable(['Fault', 'Count'], Object.entries(faults));
printTable(['After calls', 'Heap MB', 'Resident MB', 'Open files', 'Temporary files'], samples);
await host.close();
process.exit(Object.values(faults).some(Boolean) ? 1 : 0);
