import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTcpServer } from 'node:net';
import { json } from 'node:stream/consumers';
import sharp from 'sharp';
import { approvals } from '../../../app/consent/services.ts';
import { DemoDevice } from '../../../app/phones/demo/device.ts';
import { refusal, routesOf } from './routes.ts';

const STREAM_HEAD =
  'HTTP/1.0 200 OK\r\nConnection: close\r\nContent-Type: multipart/x-mixed-replace; boundary=--BoundaryString\r\n\r\n';

/** As WebDriverAgent's own: any bytes from a client start the stream. */
function streamServer(device: DemoDevice, phone) {
  return createTcpServer((socket) => {
    socket.on('error', () => {});
    socket.once('data', async () => {
      if (!phone.streams) return socket.destroy();
      phone.viewers++;
      socket.write(STREAM_HEAD);
      while (socket.writable && phone.streams) {
        const { width, height, rgba } = await device.render(1);
        const jpeg = await sharp(rgba(), { raw: { width, height, channels: 4 } })
          .jpeg()
          .toBuffer();
        const head = `--BoundaryString\r\nContent-type: image/jpeg\r\nContent-Length: ${jpeg.length}\r\n\r\n`;
        socket.write(Buffer.concat([Buffer.from(head), jpeg, Buffer.from('\r\n\r\n')]));
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
      phone.viewers--;
      socket.destroy();
    });
  });
}

const listen = (server, port) => once(server.listen(port, '127.0.0.1'), 'listening');

/**
 * A WebDriverAgent server with the demo phone behind it, on loopback. Start a host on it with
 * `startTestHost({ env: wda.env, prepare: wda.approve })`, or type `wda.url` into the guide.
 */
export async function startWdaSimulator({ animationMs = 0 } = {}) {
  const device = new DemoDevice({ animationMs, size: { width: 393, height: 852, density: 1 } });
  const phone = {
    session: undefined,
    settings: {},
    runnerInFront: false,
    /** Dialogs are the system's, as permission prompts are, and missing from the app's source. */
    systemOwnsAlerts: false,
    /** The source has no bundle id. */
    oldBuild: false,
    streams: true,
    viewers: 0,
    /** By `METHOD /path`: takes the request, the response and the real route, in place of that route. */
    faults: {},
    requests: [],
  };
  const routes = routesOf(device, phone);

  const server = createServer(async (request, response) => {
    const [, session, path] = /^(?:\/session\/([^/]+))?(.*)$/.exec(request.url);
    const name = `${request.method} ${path}`;
    const body = request.method === 'POST' ? await json(request) : {};
    phone.requests.push({ name, body });
    const route = routes[`${name} free`] ?? routes[session ? name : `${name} only-free`];
    if (phone.faults[name]) return phone.faults[name](request, response, () => route(body));
    const reply = (status, value) =>
      response.writeHead(status).end(JSON.stringify({ value, sessionId: phone.session ?? null }));
    try {
      if (!route) throw refusal(404, 'unknown command', `Unhandled endpoint: ${request.url}`);
      if (session && session !== phone.session) throw refusal(404, 'invalid session id', 'Session does not exist');
      reply(200, (await route(body)) ?? null);
    } catch ({ status = 500, error = 'unknown error', message }) {
      reply(status, { error, message, traceback: '' });
    }
  });

  const stream = streamServer(device, phone);
  while (!stream.listening) {
    await listen(server, 0);
    await (async () => listen(stream, server.address().port + 1000))().catch(() => once(server.close(), 'close'));
  }
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    device,
    phone,
    url,
    env: { PHONE_HARNESS_PLATFORM: 'wda', PHONE_HARNESS_WDA_URL: url },
    approve: (services) => services.use(approvals).remember('wda.url', url),
    close() {
      phone.streams = false;
      server.closeAllConnections();
      server.close();
      stream.close();
      device.reset();
    },
  };
}
