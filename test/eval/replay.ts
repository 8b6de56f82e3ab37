// Replays eight recorded tasks on seeded redesigns of the demo apps. Usage: replay.ts [FIRST_SEED] [--no-ids]
import { parseArgs } from 'node:util';
import { CHANGES, mapViews, redesign } from '../flows/redesign.ts';
import { bench, TASKS } from '../flows/trial.ts';
import { startTestHost } from '../support/host.ts';

const TRIALS = 200;
const SIZES = [
  { width: 1080, height: 2400, density: 3 },
  { width: 1080, height: 2400, density: 2.625 },
  { width: 720, height: 1280, density: 2 },
  { width: 1440, height: 3120, density: 3.5 },
];

const { positionals, values } = parseArgs({ allowPositionals: true, options: { 'no-ids': { type: 'boolean' } } });
const firstSeed = Number(positionals[0] ?? 0);
// Many apps give their buttons no id. The demo phone needs those of its fields and lists.
const base = (page) =>
  values['no-ids'] ? mapViews(page, (view) => (view.field || view.scroll ? view : { ...view, id: undefined })) : page;

const host = await startTestHost();
host.owner.answerAll('once');
const original = await bench(host, 'original');
const recordings = [];
for (const task of Object.keys(TASKS)) {
  original.reset(base);
  recordings.push({ task, ...(await original.record(task)) });
}

const results = [];
let started = 0;
await Promise.all(
  [...SIZES, ...SIZES].map(async (size, worker, all) => {
    const [usual, resized] = [await bench(host, `usual-${worker}`), await bench(host, `sized-${worker}`, { size })];
    for (let trial = worker; trial < TRIALS; trial += all.length) {
      const recorded = recordings[Math.floor(trial / CHANGES.length) % recordings.length];
      const design = redesign(firstSeed + trial, CHANGES[trial % CHANGES.length]);
      const phone = design.changes.includes('resized') ? resized : usual;
      const result = await phone.trial(recorded, { ...design, restyle: (page) => base(design.restyle(page)) });
      results.push({ seed: firstSeed + trial, task: recorded.task, changes: design.changes, ...result });
      if (process.stderr.isTTY) process.stderr.write(`\r${++started}/${TRIALS} `);
    }
  }),
);
host.owner.close();
await host.close();

for (const { seed, task, succeeded, wrong, error } of results.sort((a, b) => a.seed - b.seed)) {
  if (wrong.length > 0) console.log(`seed ${seed}, ${task}: WRONG TAP on ${wrong.map(({ target }) => target)}`);
  if (!succeeded) console.log(`seed ${seed}, ${task}: ${error?.message.slice(0, 200) ?? 'WRONG END'}`);
}
const summary = (some) => ({
  replays: some.length,
  succeeded: some.filter(({ succeeded }) => succeeded).length,
  stopped: some.filter(({ error }) => error).length,
  'wrong taps': some.flatMap(({ wrong }) => wrong).length,
  'false successes': some.filter(({ falseSuccess }) => falseSuccess).length,
});
const total = summary(results);
const byChange = CHANGES.map((change) => [change, summary(results.filter(({ changes }) => changes.includes(change)))]);
console.table(Object.fromEntries([...byChange, ['all', total]]));
const short = !values['no-ids'] && total.succeeded < 0.95 * TRIALS;
process.exitCode = short || total['wrong taps'] + total['false successes'] > 0 ? 1 : 0;
