// Draws every file in assets/icons from app.svg and the tray glyphs below: `npx tsx tools/package/icons.ts`.
import { readFileSync, writeFileSync } from 'node:fs';
import sharp from 'sharp';
import { packageFile } from '../../app/common/package-files.ts';

const file = (name: string) => packageFile('assets', 'icons', name);

function png(svg: string, size: number, density = 72): Promise<Buffer> {
  const sized = svg.replace('<svg ', `<svg width="${size}" height="${size}" `);
  return sharp(Buffer.from(sized)).withDensity(density).png({ compressionLevel: 9 }).toBuffer();
}

async function ico(svg: string, sizes: number[]): Promise<Buffer> {
  const images = await Promise.all(sizes.map((size) => png(svg, size)));
  const header = Buffer.alloc(6 + 16 * sizes.length);
  header.writeUInt16LE(1, 2);
  header.writeUInt16LE(sizes.length, 4);
  let offset = header.length;
  for (const [index, image] of images.entries()) {
    const entry = header.subarray(6 + 16 * index);
    entry.fill((sizes[index] ?? 0) % 256, 0, 2);
    entry.writeUInt16LE(1, 4);
    entry.writeUInt16LE(32, 6);
    entry.writeUInt32LE(image.length, 8);
    entry.writeUInt32LE(offset, 12);
    offset += image.length;
  }
  return Buffer.concat([header, ...images]);
}

function icnsChunk(type: string, body: Buffer): Buffer {
  const head = Buffer.alloc(8, type);
  head.writeUInt32BE(body.length + 8, 4);
  return Buffer.concat([head, body]);
}

async function icns(svg: string): Promise<Buffer> {
  const sizes = { ic11: 32, ic12: 64, ic07: 128, ic08: 256, ic13: 256, ic09: 512, ic14: 512, ic10: 1024 };
  const chunks = Object.entries(sizes).map(async ([type, size]) => icnsChunk(type, await png(svg, size)));
  return icnsChunk('icns', Buffer.concat(await Promise.all(chunks)));
}

// White is drawn and black is cut out. The states differ in shape, since macOS shows them all in one colour.
const PHONE = '<rect x="3.65" y=".65" width="8.7" height="14.7" rx="2.2"/><path d="M7 3h2"/>';
const TRAY = {
  idle: { colour: '#4f83ff', shape: PHONE },
  working: {
    colour: '#22a559',
    shape:
      '<rect x="3.65" y=".65" width="8.7" height="14.7" rx="2.2" fill="#fff"/><path d="M6.6 5.6v4.8L10.3 8z" fill="#000" stroke="#000" stroke-width=".8"/>',
  },
  waiting: {
    colour: '#ec8a00',
    shape: `<g transform="translate(-2)">${PHONE}</g><circle cx="11" cy="8" r="5.6" fill="#fff" stroke="#000" stroke-width="1.2"/><path d="M11 5.3v2.9M11 10.7v.01" stroke="#000" stroke-width="1.6"/>`,
  },
  disconnected: {
    colour: '#8a8d96',
    shape: `<g opacity=".6">${PHONE}</g><path d="M1.5 1.5l13 13" stroke="#000" stroke-width="3.6"/><path d="M1.5 1.5l13 13"/>`,
  },
};

const glyph = (shape: string, colour: string) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">
  <mask id="m"><g fill="none" stroke="#fff" stroke-width="1.3" stroke-linecap="round" stroke-linejoin="round">${shape}</g></mask>
  <rect width="16" height="16" fill="${colour}" mask="url(#m)"/></svg>`;

const app = readFileSync(file('app.svg'), 'utf8');
writeFileSync(file('app.png'), await png(app, 512));
writeFileSync(file('app.ico'), await ico(app, [16, 24, 32, 48, 64, 256]));
// Apple's grid leaves a margin round the tile.
writeFileSync(file('app.icns'), await icns(app.replace(/viewBox="[^"]*"/, 'viewBox="0 0 1024 1024"')));
for (const [state, { shape, colour }] of Object.entries(TRAY)) {
  writeFileSync(file(`tray-${state}Template.png`), await png(glyph(shape, '#000'), 16));
  writeFileSync(file(`tray-${state}Template@2x.png`), await png(glyph(shape, '#000'), 32, 144));
  writeFileSync(file(`tray-${state}.png`), await png(glyph(shape, colour), 48));
  writeFileSync(file(`tray-${state}.ico`), await ico(glyph(shape, colour), [16, 20, 24, 32, 48]));
}
