import { readFileSync } from 'node:fs';
import { decode } from '@msgpack/msgpack';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../app/common/package-files.ts';
import { iconAt } from '../../app/screen/icons/icon-at.ts';
import { ANSWERS } from '../../app/screen/icons/names.ts';
import { glyph, pill, svg } from '../support/paint.ts';

const AT = { x: 200, y: 300 };

/** A screen 390 points wide. `draw` works in points, with its origin at `AT`. */
async function screen(draw, { width = 780, ground = '#fff', quality = 0 } = {}) {
  const canvas = createCanvas(width, width * 2);
  const pen = canvas.getContext('2d');
  const scale = width / 390;
  pen.fillStyle = ground;
  pen.fillRect(0, 0, width, width * 2);
  pen.setTransform(scale, 0, 0, scale, AT.x * scale, AT.y * scale);
  await draw(pen);
  pen.resetTransform();
  if (quality) pen.drawImage(await loadImage(await canvas.encode('jpeg', quality)), 0, 0);
  const rgba = new Uint8Array(pen.getImageData(0, 0, width, width * 2).data.buffer);
  const pixels = (x, y) => ({ x: (AT.x + x) * scale, y: (AT.y + y) * scale });
  return {
    tap(x = 0, y = 0, bounds = undefined) {
      const [from, to] = bounds ? [pixels(bounds[0], bounds[1]), pixels(bounds[2], bounds[3])] : [];
      const within = bounds && { left: from.x, top: from.y, right: to.x, bottom: to.y };
      return iconAt({ rgba, width, height: width * 2 }, pixels(x, y), within);
    },
  };
}

function expectSure(icon, name) {
  expect(icon?.name).toBe(name);
  expect(icon.confidence).toBeGreaterThanOrEqual(0.9);
}

describe('naming a glyph', () => {
  it('has a model that was trained on the names in their present order', () => {
    expect(decode(readFileSync(packageFile('assets', 'icon-model.msgpack')))).toMatchObject({
      version: 1,
      answers: ANSWERS,
    });
  });

  it.each(
    Object.entries({
      ChevronLeft: 'back',
      ArrowLeft: 'back',
      X: 'close',
      Search: 'search',
      Ellipsis: 'more',
      EllipsisVertical: 'more',
      Menu: 'menu',
      Settings: 'settings',
      User: 'profile',
      House: 'home',
      Plus: 'plus',
      Pencil: 'edit',
      SlidersHorizontal: 'filter',
      Send: 'send',
      SendHorizontal: 'send',
      Trash: 'trash',
      Heart: 'heart',
      Share: 'share',
      Phone: 'call',
      UserPlus: 'add-person',
      Download: 'download',
      Check: 'check',
    }),
  )('calls %s %s, on light and dark screens of any width', async (drawn, name) => {
    expectSure((await screen((pen) => glyph(pen, drawn), { width: 400 })).tap(), name);
    expectSure((await screen((pen) => glyph(pen, drawn, '#0a84ff'), { width: 1440, ground: '#000' })).tap(4, -5), name);
    expectSure((await screen((pen) => glyph(pen, drawn), { quality: 50 })).tap(-6, 3), name);
  });

  it('tells the notched send triangle from play', async () => {
    expectSure((await screen((pen) => svg(pen, '<path d="M2 21L23 12L2 3V10L17 12L2 14Z"/>'))).tap(), 'send');
    expect((await screen((pen) => svg(pen, '<path d="M6 4V20L19 12Z"/>'))).tap().name).toBe('play');
  });

  it.each([
    ['#34c759', 10],
    ['#e9e9ea', -10],
  ])('knows a switch with a %s track from either end', async (track, knob) => {
    const { tap } = await screen((pen) => {
      pill(pen, track, 0, 0, 51, 31);
      pill(pen, '#fff', knob, 0, 27);
    });
    for (const x of [-18, 0, 18]) expect(tap(x).name).toBe('switch');
  });

  it.each([
    ['UserPlus', 7, -1, 'add-person'],
    ['UserPlus', -3, -5, 'add-person'],
    ['Download', 0, -6, 'download'],
    ['Share', 0, -8, 'share'],
    ['CornerDownLeft', -5, 3, 'reply'],
  ])('does not take a part of %s for the whole', async (drawn, x, y, name) => {
    expect((await screen((pen) => glyph(pen, drawn))).tap(x, y).name).toBe(name);
  });

  it('knows a paper plane that points left, as in right-to-left apps', async () => {
    expect((await screen((pen) => svg(pen, '<path d="M22 21L1 12L22 3V10L7 12L22 14Z"/>'))).tap().name).toBe('send');
  });

  it('calls words text', async () => {
    const { tap } = await screen((pen) => {
      Object.assign(pen, { fillStyle: '#000', font: '16px sans-serif', textAlign: 'center' });
      pen.fillText('Confirm the next order', 0, 5);
    });
    for (const x of [-40, -13, 0, 22]) expect(tap(x).name).toBe('text');
  });
});

describe('finding the glyph', () => {
  it('looks inside a floating button, and gives the bounds of the glyph', async () => {
    const { tap } = await screen((pen) => {
      pill(pen, '#6750a4', 0, 0, 56);
      return glyph(pen, 'Pencil', '#fff');
    });
    expectSure(tap(18, 10), 'edit');
    const { left, right } = tap().rect;
    expect(Math.abs(left - (AT.x - 11) * 2) + Math.abs(right - (AT.x + 11) * 2)).toBeLessThan(6);
  });

  it('sees past a badge and a caption', async () => {
    const { tap } = await screen(async (pen) => {
      await glyph(pen, 'House');
      pill(pen, '#f33', 10, -9, 8);
      Object.assign(pen, { fillStyle: '#222', font: '10px sans-serif', textAlign: 'center' });
      pen.fillText('Home', 0, 23);
    });
    expectSure(tap(0, 4), 'home');
  });

  it.each([
    ['Trash', 'trash'],
    ['Phone', 'call'],
    ['Heart', 'heart'],
    ['Share', 'share'],
  ])('does not take %s for the words around it', async (drawn, name) => {
    const words = (pen, ...lines) => {
      Object.assign(pen, { fillStyle: '#222', font: '12px sans-serif', textAlign: 'center' });
      for (const line of lines) pen.fillText(...line);
    };
    const tile = await screen((pen) => {
      pen.fillStyle = '#ddd';
      pen.fillRect(-34, -19, 68, 56);
      words(pen, ['Remove', 0, 28]);
      return glyph(pen, drawn);
    });
    const row = await screen((pen) => {
      words(pen, ['A comment on the post', 50, -14], ['128', 22, 4]);
      pen.scale(0.6, 0.6);
      return glyph(pen, drawn);
    });
    expect([tile.tap().name, row.tap().name]).toEqual([name, name]);
  });

  it('takes the nearer of two glyphs, or the one in the given bounds', async () => {
    const { tap } = await screen(async (pen) => {
      await glyph(pen, 'Search', '#222', -20);
      await glyph(pen, 'Trash', '#222', 20);
    });
    expect([tap(-5).name, tap(5).name, tap(-3, 0, [-4, -24, 44, 24]).name]).toEqual(['search', 'trash', 'trash']);
  });

  it('does not call the ground bare when bounds cut a glyph', async () => {
    expect((await screen((pen) => glyph(pen, 'Trash'))).tap(-8, 0, [-14, -6, -2, 6])).toBeDefined();
  });

  it('reads a small glyph on a small disc', async () => {
    const { tap } = await screen((pen) => {
      pill(pen, '#8e8e93', 0, 0, 18);
      pen.scale(0.55, 0.55);
      return glyph(pen, 'X', '#fff');
    });
    expectSure(tap(), 'close');
  });

  it('finds nothing on bare ground or off the picture', async () => {
    const { tap } = await screen((pen) => glyph(pen, 'Search'));
    expect([tap(45), tap(-201), tap(0, 900), tap(Number.NaN)]).toEqual([undefined, undefined, undefined, undefined]);
  });

  it('answers within the picture for any pixels, size and point', () => {
    const [side, share] = [fc.integer({ min: 1, max: 420 }), fc.double({ min: 0, max: 1, noNaN: true })];
    const pattern = fc.uint8Array({ minLength: 1, maxLength: 300 });
    const property = fc.property(side, side, share, share, pattern, (width, height, across, down, bytes) => {
      const rgba = Buffer.alloc(width * height * 4, bytes);
      const icon = iconAt({ rgba, width, height }, { x: across * width, y: down * height });
      if (!icon) return true;
      const { left, top, right, bottom } = icon.rect;
      return icon.confidence > 0 && icon.confidence <= 1 && left >= 0 && top >= 0 && right <= width && bottom <= height;
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});
