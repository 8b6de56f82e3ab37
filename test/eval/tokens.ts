// The tokens of our observations beside mobile-mcp's element list. docs/reading-the-screen.md has the method.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { parseTree } from '../../app/phones/android/tree.ts';
import { sameRect, union } from '../../app/screen/geometry.ts';
import { layoutOf, onScreen } from '../../app/screen/layout.ts';
import { contains } from '../../app/screen/model.ts';
import { observe, resolveIndex } from '../../app/screen/observer.ts';
import { installNpmPeers } from '../bench/peers/install.ts';
import { allPages, showing } from '../screen/showing.ts';

const data = process.argv[2];
if (!data) {
  console.error(
    'Usage: npm run eval:tokens -- DATA_FOLDER\nDATA_FOLDER/pairs and DATA_FOLDER/trees hold uiautomator dumps.',
  );
  process.exit(2);
}

// mobile-mcp's own parser and formatter, handed the dump in place of a phone's.
const peer = createRequire(join(installNpmPeers().modules, '@mobilenext/mobile-mcp/lib/'));
async function theirList(xml: string): Promise<string> {
  const robot = new (peer('./android.js').AndroidRobot)('none');
  robot.getUiAutomatorDump = async () => xml.slice(xml.indexOf('<?xml'), xml.lastIndexOf('>') + 1);
  return peer('./format-elements.js').formatElements(await robot.getElementsOnScreen(), 'text');
}

const rows = [];
for (const folder of ['pairs', 'trees']) {
  for (const name of readdirSync(join(data, folder)).filter((file) => /\.(xml|txt)$/.test(file))) {
    const xml = readFileSync(join(data, folder, name), 'utf8');
    // The peer reads only `node` tags, and Appium's page source has none.
    if (!xml.includes('<node')) continue;
    const elements = parseTree(xml);
    const { right, bottom } = elements.flatMap(({ parent, rect }) => (parent < 0 ? [rect] : [])).reduce(union);
    const { context } = showing([], {
      elements,
      app: elements[0].app,
      bounds: { x: 0, y: 0, w: right, h: bottom, id: 0 },
    });
    const change = await observe(context, { changesOnly: true });
    const pages = await allPages(context);
    const { generation, reading } = pages[0];
    const reached = new Set();
    for (const [, index] of pages.flatMap(({ text }) => [...text.matchAll(/^\[(\d+)\]/gm)])) {
      const { element, point } = await resolveIndex(context, Number(index), generation);
      if (contains(element.rect, point)) reached.add(element);
    }
    const controls = onScreen(reading).filter(
      ({ element }) => element.clickable || element.longClickable || element.editable || element.scrollable,
    );
    const tokens = pages.map(({ text }) => countTokens(text));
    rows.push({
      name,
      ours: tokens.reduce((total, count) => total + count),
      theirs: countTokens(await theirList(xml)),
      pages: pages.length,
      largest: Math.max(...tokens),
      change: countTokens(change.text),
      controls: controls.length,
      covered: controls.filter((placed) => !layoutOf(reading).exposed(placed)).length,
      reached: controls
        .filter((placed) => layoutOf(reading).exposed(placed))
        .filter(({ element }) => [...reached].some(({ rect }) => sameRect(rect, element.rect))).length,
    });
  }
}

const all = (key: string) => rows.map((row) => row[key]);
const total = (key: string) => all(key).reduce((sum, value) => sum + value);
const shares = rows.map(({ ours, theirs }) => ours / theirs).sort((a, b) => a - b);
const percent = (share: number) => `${Math.round(100 * share)}%`;
console.log('| Screen | Ours, all pages | Pages | mobile-mcp |\n|---|--:|--:|--:|');
for (const { name, ours, pages, theirs } of rows) console.log(`| ${name} | ${ours} | ${pages} | ${theirs} |`);
console.log(`
${rows.length} screens: ${total('ours')} tokens against ${total('theirs')}, ${percent(total('ours') / total('theirs'))} (target 50%).
By screen: median ${percent(shares[shares.length >> 1])}, worst ${percent(shares.at(-1))}, ${shares.filter((share) => share > 0.5).length} over half.
Largest page ${Math.max(...all('largest'))} tokens (limit 600); largest after an action ${Math.max(...all('change'))} (limit 200).
${total('reached')} of ${total('controls')} controls can be reached by index (stacked twins share one); ${total('covered')} lie wholly behind something.`);
