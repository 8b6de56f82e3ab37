import { once } from 'node:events';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { download, responseText } from '../../app/common/http-body.ts';
import { downloadServer } from '../../app/phones/android/scrcpy/server-file.ts';

const { signal } = new AbortController();
const MEGABYTE = Buffer.alloc(2 ** 20);
function* forever() {
  for (;;) yield MEGABYTE;
}

const ROUTES = {
  '/file': (response) => response.end('hello'),
  '/missing': (response) => response.writeHead(404).end(),
  '/endless': (response) => Readable.from(forever()).pipe(response),
  '/announced': (response) => response.writeHead(200, { 'content-length': 1e10 }).write('x'),
  '/cut': (response) => response.writeHead(200, { 'content-length': 100 }).write('x', () => response.destroy()),
  '/stalled': (response) => response.write('x'),
};
const server = createServer(({ url }, response) => ROUTES[url](response));
const at = (path) => `http://127.0.0.1:${server.address().port}${path}`;
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void server.close().closeAllConnections());

test('a download gives its bytes and its progress', async () => {
  const progress = vi.fn();
  expect(String(await download('it', at('/file'), signal, progress))).toBe('hello');
  expect(progress).toHaveBeenLastCalledWith(5, 5);
});

test.each([
  ['/missing', 'the server answered 404', 404],
  ['/endless', 'it is over 64 MB'],
  ['/announced', 'it is over 64 MB'],
  ['/cut', 'UND_ERR_SOCKET'],
])('a download of %s fails, because %s', async (path, cause, status) => {
  await expect(download('adb', at(path), signal)).rejects.toMatchObject({
    name: 'TransferError',
    message: expect.stringContaining(`The download of adb failed (${cause})`),
    data: { status },
  });
});

test('a download that is cancelled fails with that reason', async () => {
  const stop = new AbortController();
  await expect(download('it', at('/stalled'), stop.signal, () => stop.abort('Stop'))).rejects.toBe('Stop');
});

test('a reply and scrcpy-server have the same limit', async () => {
  await expect(responseText(await fetch(at('/endless')), 'It')).rejects.toMatchObject({ name: 'LimitExceeded' });
  const real = fetch;
  vi.stubGlobal('fetch', (_url, options) => real(at('/endless'), options));
  onTestFinished(() => vi.unstubAllGlobals());
  await expect(downloadServer({}, signal)).rejects.toThrow('scrcpy-server failed (it is over 64 MB)');
});
