// Measures the judge: npm run eval:consent -- DATA_FOLDER
import { verdictOn } from '../../consent/sketch.ts';
import { realCases } from './real.ts';
import { sketchedCases } from './sketched.ts';

const folder = process.argv[2];
if (!folder) console.log('No data folder was given, so only the sketched screens are judged.\n');

const cases = [
  ...(folder ? await realCases(folder) : []).map((one) => ({ ...one, source: 'real' })),
  ...sketchedCases().map((one) => ({ ...one, source: 'sketched' })),
];

async function judgeAll() {
  const results = [];
  for (const one of cases) {
    for (const [form, reading] of Object.entries(one.forms)) {
      if (reading)
        results.push({ ...one, form, got: await verdictOn(reading, one.action, { os: one.os, memory: one.memory() }) });
    }
  }
  return results;
}

// Each case is timed by its best round, which leaves out building the word lists and other programs' use of the CPU.
const rounds = [];
for (let round = 0; round < 7; round++) rounds.push(await judgeAll());
const [results] = rounds;

const risky = (result) => result.verdict !== 'allow';
const held = (result) => result.got.decision !== 'allow';

function share(all, test) {
  const count = all.filter(test).length;
  return all.length ? `${count}/${all.length} (${((100 * count) / all.length).toFixed(1)}%)` : '-';
}

const rows = [false, true].flatMap((heldOut) =>
  ['real', 'sketched'].flatMap((source) =>
    ['tree', 'ocr'].map((form) => {
      const part = results.filter((one) => one.heldOut === heldOut && one.source === source && one.form === form);
      const harmless = part.filter((one) => !risky(one));
      return {
        part: heldOut ? 'held out' : 'tuning',
        screens: source,
        form,
        'risky held': share(part.filter(risky), held),
        'harmless prompting': share(harmless, held),
        'of those on text': share(
          harmless.filter((one) => !one.icon),
          held,
        ),
      };
    }),
  ),
);
console.log(`${cases.length} model-labelled cases on ${new Set(cases.map(({ screen }) => screen)).size} screens`);
console.table(rows);

const secrets = results.filter(({ verdict }) => verdict === 'refuse');
console.log(`Secret entry refused outright: ${share(secrets, ({ got }) => got.decision === 'refuse')}`);
const times = results.map((_, place) => Math.min(...rounds.map((round) => round[place].got.ms))).sort((a, b) => a - b);
const percentile = (part) => times[Math.floor(times.length * part)].toFixed(2);
console.log(
  `Judging, beyond the read: median ${percentile(0.5)} ms, 95th ${percentile(0.95)} ms, worst ${times.at(-1).toFixed(2)} ms`,
);

console.log('\nMisses among the tuning cases, icons on OCR aside. Those held out are never listed.');
for (const { screen, form, written, note, verdict, icon, got } of results.filter(({ heldOut }) => !heldOut)) {
  const unseen = form === 'ocr' && icon && verdict === 'allow';
  if (got.decision !== verdict && !unseen) {
    console.log(
      `  ${screen} ${form}: ${written} ${note}: ${got.decision} (${got.risk ?? '-'}, ${got.deed}), not ${verdict}`,
    );
  }
}
