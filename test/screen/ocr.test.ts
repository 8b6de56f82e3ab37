import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { frameFromEncoded, frameFromRgba } from '../../app/screen/frame.ts';
import { centreOf } from '../../app/screen/model.ts';
import { BUNDLED, bundledFolder } from '../../app/screen/ocr/languages.ts';
import { Ocr, ocr } from '../../app/screen/ocr/ocr.ts';
import { startTestHost } from '../support/host.ts';
import { rect, seededNoise } from './builders.ts';
import { drawn, listOf, window } from './drawn.ts';

const { signal } = new AbortController();

describe('OCR', () => {
  const eyes = new Ocr(() => ({ others: [], folder: '' }));
  const texts = async (frame, regions) => (await eyes.recognise(frame, signal, regions)).map(({ text }) => text);
  afterAll(() => eyes.close());

  test('reads text of any colour on any ground, in reading order', async () => {
    const frame = drawn(({ fill, write, pen }) => {
      write('Big Bold 88', 20, 90, '#000', 44);
      fill('#2563eb', 20, 120, 90, 36, 18);
      write('Send', 45, 144, '#fff');
      pen.strokeRect(130, 120, 90, 36);
      write('Cancel', 148, 144);
      write('Not available', 20, 200, '#ccc');
      fill('#111', 0, 230, 400, 60);
      write('Dark mode is on.', 20, 265, '#999');
      const sky = pen.createLinearGradient(0, 300, 400, 400);
      sky.addColorStop(0, '#f88');
      sky.addColorStop(1, '#048');
      fill(sky, 0, 300, 400, 100);
      write('Calendar', 160, 355, '#fff', 12);
    });
    expect(await texts(frame)).toEqual([
      'Big Bold 88',
      'Send',
      'Cancel',
      'Not available',
      'Dark mode is on.',
      'Calendar',
    ]);
  });

  test('tells O from zero and I from a bar', async () => {
    const labels = ['OK', '10K', 'I agree to the terms', 'How do I pay', 'News | sport'];
    expect(await texts(listOf(labels))).toEqual(labels);
    const narrow = drawn(({ write, pen }) => {
      pen.scale(0.82, 1);
      write('OK', 300, 400);
    });
    expect(await texts(narrow)).toEqual(['OK']);
  });

  test('takes the bars of a signal for no word', async () => {
    const frame = drawn(({ fill, write }) => {
      write('9:41', 40, 32);
      for (const at of [0, 1, 2, 3]) fill('#000', 300 + at * 5, 28 - at * 2.5, 3.2, 4 + at * 2.5, 1);
      write('all', 40, 200);
    });
    expect(await texts(frame)).toEqual(['9:41', 'all']);
  });

  test('reads words on tiles, and a suggestion that is mostly grey', async () => {
    const frame = drawn(({ fill, write }) => {
      fill('#000', 0, 180, 400, 100);
      for (const [at, name] of ['Work', 'Places'].entries()) {
        fill('#fff', 100 + at * 72, 200, 66, 54, 6);
        write(name, 108 + at * 72, 240, '#333');
      }
      write('new york times cross', 20, 400, '#999');
      write('word', 180, 400, '#000');
    });
    expect((await texts(frame)).join(' ').replaceAll(' ', '')).toBe('WorkPlacesnewyorktimescrossword');
  });

  test("gives a tab bar a box for each label, in the window's units, and none for icons", async () => {
    const tabs = ['Home', 'Search', 'Library', 'Profile'];
    const frame = drawn(({ fill, write, pen }) => {
      for (const [at, tab] of tabs.entries()) write(tab, 30 + at * 100, 770, '#555', 11);
      fill('#555', 35, 730, 20, 20, 4);
      fill('#555', 335, 730, 20, 20, 10);
      for (const y of [732, 739, 746]) fill('#555', 238, y, 20, 2);
      pen.lineWidth = 2;
      pen.beginPath();
      pen.arc(145, 738, 7, 0.8, 7.1);
      pen.lineTo(157, 750);
      pen.stroke();
    });
    const found = await eyes.recognise(frame, signal);
    expect(found).toMatchObject(tabs.map((text) => ({ text, source: 'pixels' })));
    expect(found[1].rect.left).toBeCloseTo(630, -0.5);
    expect(centreOf(found[1].rect).y).toBeCloseTo(866, -0.5);
  });

  test('reads the digits of a keypad, and the point that a shop leaves out of a price', async () => {
    const frame = drawn(({ fill, write }) => {
      write('$24', 20, 100, '#111', 30);
      write('99', 80, 90, '#111', 16);
      for (const [at, digit] of [...'456'].entries()) {
        fill('#ddd', 40 + at * 110, 300, 70, 70, 35);
        write(digit, 66 + at * 110, 345, '#111', 28);
      }
    });
    expect(await texts(frame)).toEqual(['$24.99', '4', '5', '6']);
  });

  test.each([0.5, 3])('reads a draft the same with a caret %s beside it as without', async (gap) => {
    const drafts = ['On my way', 'Hello', 'pizza', 'Call Bill', 'See note [1]'];
    const typed = (caret) =>
      drawn(({ fill, write, pen }) => {
        for (const [at, draft] of drafts.entries()) {
          write(draft, 20, 100 + at * 50);
          if (caret) fill('#2563eb', 20 + pen.measureText(draft).width + gap, 85 + at * 50, 1.5, 20);
        }
      });
    expect(await texts(typed(false))).toEqual(drafts);
    expect(await texts(typed(true))).toEqual(drafts);
  });

  test('keeps a short label that stands beside a picture', async () => {
    const frame = drawn(({ fill, write }) => {
      fill('#222', 20, 100, 70, 70, 8);
      write('Size', 100, 125, '#111', 13);
      write('Black', 100, 155, '#111', 13);
      fill('#222', 20, 300, 26, 26, 4);
      write('Blues', 54, 318);
    });
    expect(await texts(frame)).toEqual(['Size', 'Black', 'Blues']);
  });

  test('reads white labels over a busy photo', async () => {
    const noise = seededNoise(90);
    const frame = drawn(({ fill, write }) => {
      for (let y = 0; y < 400; y += 3)
        for (let x = 0; x < 400; x += 3) fill(`hsl(100 20% ${35 + noise() / 3}%)`, x, y, 3, 3);
      write('Gallery', 40, 200, '#fff', 13);
      write('Recorder', 140, 200, '#fff', 13);
    });
    expect(await texts(frame)).toEqual(['Gallery', 'Recorder']);
  });

  test('reads a button with a steep gradient', async () => {
    const frame = drawn(({ fill, write, pen }) => {
      const sunset = pen.createLinearGradient(20, 0, 90, 0);
      sunset.addColorStop(0, '#ffb400');
      sunset.addColorStop(1, '#f0206a');
      fill(sunset, 20, 120, 70, 36, 18);
      write('Follow', 30, 144, '#fff');
    });
    expect(await texts(frame)).toEqual(['Follow']);
  });

  test.each([
    ['Entwurf löschen', 'Zurück', 'Schließen'],
    ['Añadir opción', 'Pequeño', '30 días'],
    ['Reçu à vérifier', 'Paramètres', 'Arrêter'],
    ['Configurações', 'Não', 'Você'],
  ])('reads the accents in %s', async (...labels) => {
    expect(await texts(listOf(labels))).toEqual(labels);
  });

  test('loses no digit or part of a number', async () => {
    const numbers = ['+1 502 1011', '$11.11', '11:11', 'Code 211821', '+1 259 1900'];
    expect(await texts(listOf(numbers))).toEqual(numbers);
  });

  test('reads again only the lines that are new, wherever the others have moved', async () => {
    const names = ['Account 1038', 'Bluetooth', 'Camera', 'Display'];
    const linesReadFor = async (shown, offset) => {
      const before = eyes.linesRead;
      expect(await texts(listOf(shown, offset))).toEqual(shown);
      return eyes.linesRead - before;
    };
    expect(await linesReadFor(names, 0)).toBe(4);
    expect(await linesReadFor(names, 0)).toBe(0);
    expect(await linesReadFor([...names, 'Emergency'], 37)).toBe(1);
    expect(await linesReadFor(['Account 1088', ...names.slice(1)], 0)).toBe(1);
  });

  test('reads through JPEG noise, and keeps to the regions asked for', async () => {
    const jpeg = await sharp(await listOf(['Privacy', 'Storage', 'Battery']).png())
      .jpeg({ quality: 40 })
      .toBuffer();
    const frame = await frameFromEncoded(jpeg, window);
    expect(await texts(frame)).toEqual(['Privacy', 'Storage', 'Battery']);
    expect(await texts(frame, [rect(500, 220, 900, 270)])).toEqual(['Storage']);
  });

  test('takes a picture of any size and content', async () => {
    const size = fc.integer({ min: 1, max: 90 });
    const property = fc.asyncProperty(
      size,
      size,
      fc.uint8Array({ minLength: 1, maxLength: 400, size: 'max' }),
      async (width, height, bytes) => {
        const frame = frameFromRgba(Buffer.alloc(width * height * 4, bytes), width, height, window);
        for (const { rect: box } of await eyes.recognise(frame, signal)) expect(box.right).toBeLessThanOrEqual(900);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 30 });
  });

  test('lets its engine go when idle, and starts it again', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    await texts(listOf(['Wallpaper']));
    vi.advanceTimersByTime(120_000);
    vi.useRealTimers();
    const before = eyes.linesRead;
    expect(await texts(listOf(['Wallpaper']))).toEqual(['Wallpaper']);
    expect(eyes.linesRead).toBe(before + 1);
  });
});

describe('another language', () => {
  // The English data stands in for Dutch.
  const data = readFileSync(join(bundledFolder(), 'eng.traineddata.gz'));
  const files = { nld: data, ita: data.subarray(0, 100_000), swe: gzipSync('<html>Sign in to the Wi-Fi</html>') };
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const file = files[url.split('/')[1]];
    response.writeHead(file ? 200 : 404, { 'content-length': file?.length ?? 0 }).end(file);
  });
  let host;
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    host = await startTestHost({ env: { PHONE_HARNESS_OCR_SOURCE: `http://127.0.0.1:${server.address().port}` } });
    host.owner.answerAll('once');
  });
  afterAll(async () => {
    await host.close();
    server.close();
  });

  test('is fetched once, with progress, then used, and can be removed', async () => {
    const { stdout, stderr } = await host.cli(['ocr', 'add', 'nld']);
    expect(stdout).toBe(
      'OCR reads: eng, chi_sim, chi_tra, jpn, kor, kir, ukr, ara, hin, deu, fra, spa, por, tur, nld\n',
    );
    expect(stderr).toMatch(/Downloading nld: \d+%[\s\S]*Downloading nld: 100%/);
    await host.call('ocr_add_language', { language: 'nld' });
    expect(requests).toEqual(['/nld/4.0.0_best_int/nld.traineddata.gz']);
    expect(await host.services.use(ocr).recognise(listOf(['Verder']), signal)).toMatchObject([{ text: 'Verder' }]);
    expect(await host.call('ocr_remove_language', { language: 'nld' })).toEqual({ languages: BUNDLED });
  });

  test('is not fetched if it is bundled, and then cannot be removed', async () => {
    const before = requests.length;
    expect(await host.call('ocr_add_language', { language: 'jpn' })).toEqual({ languages: BUNDLED });
    expect(requests).toHaveLength(before);
    await expect(host.call('ocr_remove_language', { language: 'jpn' })).rejects.toThrow(
      /bundled languages always stay/,
    );
  });

  test.each([
    ['xyz', 'TransferError', /no such language/],
    ['ita', 'TransferError', /Could not add 'ita'/],
    ['swe', 'TransferError', /not language data/],
    ['../deu', 'BadArgument', /such as heb/],
  ])('%s fails clearly and leaves nothing behind', async (language, name, message) => {
    await expect(host.call('ocr_add_language', { language })).rejects.toMatchObject({
      name,
      message: expect.stringMatching(message),
    });
    expect(await host.call('ocr_languages')).toEqual({ languages: BUNDLED });
  });
});
