// Our OCR beside stock tesseract.js. docs/reading-the-screen.md has the method.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import sharp from 'sharp';
import { packageFile } from '../../../app/common/package-files.ts';
import { parseTree } from '../../../app/phones/android/tree.ts';
import { frameFromRgba } from '../../../app/screen/frame.ts';
import { heightOf, shareIn, widthOf } from '../../../app/screen/geometry.ts';
import { fold } from '../../../app/screen/match.ts';
import { centreOf, contains } from '../../../app/screen/model.ts';
import { Ocr } from '../../../app/screen/ocr/ocr.ts';
import { median, printMachine } from '../../bench/figures.ts';
import { flattened, forgetful, frameOf, stock } from './readers.ts';
import { recordTask } from './task.ts';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: 'boolean' } } });
if (positionals.length !== 1) {
  console.error(
    'Usage: npm run eval:ocr -- DATA_FOLDER [--misses]\nDATA_FOLDER/pairs holds NAME.png or NAME.jpg, each with its NAME.xml dump.',
  );
  process.exit(2);
}
execFileSync(process.execPath, [packageFile('tools', 'build.mjs')]);
const folder = join(positionals[0], 'pairs');
const SMALL_SIDE = 700;

const squeezed = (text) => fold(text).replaceAll(' ', '');
const sum = (numbers) => numbers.reduce((total, value) => total + value, 0);
const verdict = (met) => (met ? 'met' : 'missed');

const isChinese = ({ text }) => /\p{sc=Han}/u.test(text);

function labelsOf(xml, { width, height }) {
  const nodes = parseTree(xml);
  const parents = new Set(nodes.map(({ parent }) => parent));
  const screen = { left: 0, top: 0, right: width, bottom: height };
  return nodes.filter(
    ({ text, rect }, index) =>
      !parents.has(index) &&
      (isChinese({ text }) ? /^.{2,40}$/su : /^.{3,40}$/su).test(text.trim()) &&
      shareIn(rect, screen) === 1 &&
      Math.min(widthOf(rect), heightOf(rect)) >= 16,
  );
}

/** Whether the words whose centres lie in the label's node spell it. Words are spread evenly over their box. */
function isFound(label, boxes, scale) {
  const words = boxes.flatMap(({ text, rect }) =>
    [...text.matchAll(/\p{sc=Han}|[^\s\p{sc=Han}]+/gu)].map(({ 0: word, index }) => {
      const x = rect.left + (widthOf(rect) * (index + word.length / 2)) / text.length;
      return { word, x: x / scale, y: centreOf(rect).y / scale };
    }),
  );
  const inside = words.filter((word) => contains(label.rect, word));
  return squeezed(inside.map(({ word }) => word).join('')).includes(squeezed(label.text));
}

async function timed(totals, work) {
  const [began, cpu] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(cpu);
  totals.push({ wall: performance.now() - began, cpu: (user + system) / 1000 });
  return result;
}

function printSpeed(what, ours, theirs, goal) {
  const mean = (times, key) => sum(times.map((time) => time[key])) / times.length;
  const [wall, cpu] = ['wall', 'cpu'].map((key) => mean(theirs, key) / mean(ours, key));
  const times = `${mean(ours, 'wall').toFixed(0)} ms against ${mean(theirs, 'wall').toFixed(0)}`;
  console.log(
    `${what}: ${times}, ${wall.toFixed(2)}x (${cpu.toFixed(2)}x by CPU time; target ${goal}x: ${verdict(wall >= goal)})`,
  );
}

printMachine();
const readers = { ours: await forgetful(), stock: await stock(), flattened: await flattened() };
const names = Object.keys(readers);
const images = readdirSync(folder)
  .filter((name) => /\.(png|jpg)$/.test(name))
  .sort();
for (const image of images.slice(0, 3))
  for (const name of names) await readers[name](readFileSync(join(folder, image)));

const labels = [];
const chinese = [];
const times = Object.fromEntries(names.map((name) => [name, { native: [], small: [], chinese: [] }]));
const junk = Object.fromEntries(names.map((name) => [name, 0]));
for (const image of images) {
  const native = readFileSync(join(folder, image));
  const size = await sharp(native).metadata();
  const shrink = SMALL_SIDE / Math.min(size.width, size.height);
  const small = await sharp(native)
    .resize(Math.round(size.width * shrink))
    .png()
    .toBuffer();
  const xml = readFileSync(join(folder, image.replace(/\.\w+$/, '.xml')), 'utf8');
  const own = labelsOf(xml, size).map((label) => ({ ...label, image, foundBy: new Set() }));
  const icons = parseTree(xml).filter(
    ({ className, rect }) => /Image/.test(className) && Math.max(widthOf(rect), heightOf(rect)) < size.width / 6,
  );
  for (const [form, file, scale] of [
    ['native', native, 1],
    ['small', small, shrink],
  ]) {
    for (const name of names) {
      const boxes = await timed(times[name][own.some(isChinese) ? 'chinese' : form], () => readers[name](file));
      for (const label of own) if (isFound(label, boxes, scale)) label.foundBy.add(`${name} ${form}`);
      if (form === 'native')
        junk[name] += icons.filter((icon) => boxes.some(({ rect }) => shareIn(rect, icon.rect) > 0.7)).length;
    }
  }
  for (const label of own) (isChinese(label) ? chinese : labels).push(label);
}

const drawn = labels.filter(({ foundBy }) => foundBy.size > 0);
const missed = (set, reader) => set.filter(({ foundBy }) => !foundBy.has(reader));
console.log(
  `${images.length} screens, ${labels.length} labels. ${drawn.length} count as drawn, since some reader found them at some size.\n`,
);
console.log('| Labels missed | Of | Ours | Stock | Flattened | A quarter of stock |\n|---|--:|--:|--:|--:|---|');
const sets = { drawn, 'drawn or not': labels };
for (const [title, set] of Object.entries(sets)) {
  for (const form of ['native', 'small']) {
    const counts = names.map((name) => missed(set, `${name} ${form}`).length);
    console.log(
      `| ${title}, ${form} | ${set.length} | ${counts.join(' | ')} | ${set === labels ? '' : verdict(counts[0] <= counts[1] / 4)} |`,
    );
  }
}
const chineseMissed = ['native', 'small'].map((form) => `${missed(chinese, `ours ${form}`).length} ${form}`);
console.log(`\nOf ${chinese.length} Chinese labels, drawn or not, ours missed ${chineseMissed.join(' and ')}.`);
console.log(`Icons read as text: ${names.map((name) => `${name} ${junk[name]}`).join(', ')}`);
for (const { image, text, foundBy } of values.misses
  ? labels.filter(({ foundBy }) => !foundBy.has('ours native') || !foundBy.has('ours small'))
  : []) {
  console.log(`- ${image}: ${JSON.stringify(text)}, found by ${[...foundBy].join(', ') || 'none'}`);
}
for (const form of ['native', 'small'])
  printSpeed(`A wholly new screen, ${form}`, times.ours[form], times.stock[form], 1);
if (chinese.length)
  printSpeed('A Chinese screen, its script not yet known', times.ours.chinese, times.stock.chinese, 1);

const { signal } = new AbortController();
const ocr = new Ocr(() => ({ others: [], folder: '' }));
const read = async (file) => ocr.recognise(await frameOf(file), signal);
for (const image of images.slice(0, 6)) await read(readFileSync(join(folder, image)));
const task = { ours: [], stock: [] };
const files = await recordTask();
for (const file of files) {
  await timed(task.ours, () => read(file));
  await timed(task.stock, () => readers.stock(file));
}
printSpeed(`A task of ${files.length} reads`, task.ours, task.stock, 4);
const changed = (_, at) => !files[at - 1]?.equals(files[at]);
printSpeed(
  `Only the ${files.filter(changed).length} reads of a changed screen`,
  task.ours.filter(changed),
  task.stock.filter(changed),
  4,
);

const last = await frameOf(files.at(-1));
const pixels = await last.rgba();
const again = {
  PNG: () => frameOf(Buffer.from(files.at(-1))),
  'raw pixels': () => frameFromRgba(Buffer.from(pixels), last.width, last.height, last.bounds),
};
for (const [form, make] of Object.entries(again)) {
  const runs = [];
  for (let run = 0; run < 21; run++) {
    const frame = await make();
    await timed(runs, () => ocr.recognise(frame, signal));
  }
  const typical = median(runs.map(({ wall }) => wall));
  console.log(`An unchanged screen, as ${form}: ${typical.toFixed(2)} ms (target 10: ${verdict(typical < 10)})`);
}
process.exit();
