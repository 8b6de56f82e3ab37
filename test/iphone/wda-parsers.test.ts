import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseAddress } from '../../app/phones/wda/client.ts';
import { partsOf, streamAddress } from '../../app/phones/wda/mjpeg.ts';
import { parseSource } from '../../app/phones/wda/source.ts';

const SEEDED = { seed: 7, numRuns: 150 };
const node = (type, attributes = '', ...children) =>
  `<XCUIElementType${type} ${attributes} x="0" y="10" width="390" height="44">${children.join('')}</XCUIElementType${type}>`;
const app = (...children) =>
  `<?xml version="1.0"?>\r\n${node('Application', 'name="Shop" label="Shop"', ...children)}\n`;
const labelsOf = (xml) => parseSource(xml).elements.flatMap(({ text }) => text || []);

describe('the source', () => {
  test('a label that iOS repeats is kept once, on what takes the tap', () => {
    const button = node('Button', 'name="pay" label="Pay &amp; go"', node('StaticText', 'label="Pay &amp; go"'));
    const xml = `<AppiumAUT>${app(node('Other', 'label="Total Pay &amp; go"', node('StaticText', 'value="Total"'), button)).replace(/<\?.*\?>/, '')}</AppiumAUT>`;
    expect(labelsOf(xml)).toEqual(['Total', 'Pay & go']);
    expect(parseSource(xml).elements[3]).toMatchObject({
      id: 'pay',
      clickable: true,
      parent: 1,
      rect: { top: 10, bottom: 54 },
    });
  });

  test.each([
    ['SecureTextField', 'label="PIN" value="••••"', { password: true, editable: true, desc: 'PIN' }],
    ['SearchField', 'value="Search" placeholderValue="Search"', { text: 'Search', hint: 'Search', editable: true }],
    ['TextView', 'value="Hello" traits="StaticText"', { text: 'Hello', editable: false }],
    ['Switch', 'name="Wi-Fi" label="Wi-Fi" value="0"', { text: 'Wi-Fi', id: '', checked: false }],
    ['Button', 'label="Home" value="1" enabled="false"', { selected: true, enabled: false, checked: null }],
    ['Other', 'label="Next" traits="Button, Selected"', { clickable: true, selected: true }],
  ])('%s with %s', (type, attributes, fields) => {
    expect(parseSource(app(node(type, attributes))).elements[1]).toMatchObject(fields);
  });

  test('what is hidden is left out, and an alert stands alone', () => {
    const page = node(
      'Other',
      'visible="false"',
      node('Button', 'label="Shown"'),
      node('Button', 'label="Gone" visible="false"'),
    );
    expect(labelsOf(app(page))).toEqual(['Shown']);
    expect(labelsOf(app(page, node('Alert', 'label="Delete?"', node('StaticText', 'label="Delete?"'))))).toEqual([
      'Delete?',
    ]);
  });

  test('one that is too deep or too large is refused', () => {
    expect(() => parseSource(app('<a>'.repeat(100_000)))).toThrow(/nested more than 1000/);
    expect(() => parseSource(app('<a/>'.repeat(60_000)))).toThrow(/more than 50000/);
  });

  test('any label survives, and a source that is cut short is never a screen', () => {
    const check = (label, cut) => {
      const escaped = [...label].map((character) => `&#${character.codePointAt(0)};`).join('');
      const xml = app(node('Button', `label="${escaped}"`)).trimEnd();
      expect(labelsOf(xml)).toEqual([label]);
      expect(() => parseSource(xml.slice(0, cut % xml.length))).toThrow(
        expect.objectContaining({ name: 'TreeUnavailable' }),
      );
    };
    fc.assert(fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), fc.nat(), check), SEEDED);
  });
});

describe('the video stream', () => {
  const part = (bytes) =>
    Buffer.concat([
      Buffer.from(`--BoundaryString\r\nContent-type: image/jpeg\r\nContent-Length: ${bytes.length}\r\n\r\n`),
      bytes,
      Buffer.from('\r\n\r\n'),
    ]);
  async function read(chunks) {
    const parts = [];
    for await (const found of partsOf(chunks)) parts.push(found);
    return parts;
  }

  test('pictures come out whole however the stream is cut, even ones that hold a header', async () => {
    const picture = fc.oneof(
      fc.uint8Array({ minLength: 1, maxLength: 300 }).map(Buffer.from),
      fc.constant(part(Buffer.from('x'))),
    );
    const check = async (pictures, size) => {
      const whole = Buffer.concat(pictures.map(part));
      const chunks = Array.from({ length: Math.ceil(whole.length / size) }, (_, at) =>
        whole.subarray(at * size, (at + 1) * size),
      );
      expect(await read(chunks)).toEqual(pictures);
    };
    await fc.assert(
      fc.asyncProperty(fc.array(picture, { maxLength: 5 }), fc.integer({ min: 1, max: 900 }), check),
      SEEDED,
    );
  });

  test.each([['<html>'.repeat(1000)], ['Content-Length: 99999999999\r\n\r\n']])(
    'anything else is refused early (%#)',
    (text) => expect(read([Buffer.from(text)])).rejects.toThrow(/not MJPEG/),
  );
});

describe('addresses', () => {
  test.each([
    [' 192.168.1.20:8100 ', 'http://192.168.1.20:8100', 'http://192.168.1.20:9100/'],
    ['localhost:8100', 'http://localhost:8100', 'http://localhost:9100/'],
    ['HTTP://[::1]:8101/', 'http://[::1]:8101', 'http://[::1]:9101/'],
    ['https://lab.example/phones/3/', 'https://lab.example/phones/3', undefined],
  ])('%s', (text, address, stream) => expect([parseAddress(text), streamAddress(address)]).toEqual([address, stream]));

  test.each([
    '',
    'ftp:',
    'http:',
    'file:///tmp/x',
    'http://me:secret@lab.example',
    'lab.example/?a=1',
    'not an address',
  ])('%j is refused', (text) => expect(() => parseAddress(text)).toThrow(/such as http/));

  test('any text is refused, or is an address that parses to itself', () => {
    const check = (text) => {
      let address;
      try {
        address = parseAddress(text);
      } catch ({ name }) {
        return name === 'BadArgument';
      }
      return parseAddress(address) === address;
    };
    fc.assert(fc.property(fc.oneof(fc.string(), fc.webUrl()), check), SEEDED);
  });
});
