// Debian's adb can neither pair nor browse the network, and a simulated phone has no cable. This server adds all three
// in front of the real one, and passes everything else through.
import { createHash, randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer as createWebServer } from 'node:http';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { zipSync } from 'fflate';
import { adbDownload } from '../../../app/phones/android/download.ts';
import { type PhoneOptions, SimulatedPhone } from './phone.ts';
import { adbEnvironment, freePort } from './real-server.ts';
import { type AdbSimulator, startAdbSimulator } from './simulator.ts';

const framed = (text: string) => Buffer.byteLength(text).toString(16).padStart(4, '0') + text;
const guidOf = ({ properties }: SimulatedPhone) => `adb-${properties['ro.serialno']}-vWgJpq`;

class StandIn {
  readonly simulator: AdbSimulator;
  readonly port: number;
  /** False is a network that hides its devices from each other. */
  multicast = true;
  /** True answers as an adb from before Android 11 does, until it is restarted. */
  tooOld = false;
  /** What goes wrong with the download of adb. */
  downloadFault: 'not-found' | 'tampered' | 'cut-short' | undefined;
  /** Each request, as the server got it. */
  readonly requests: string[] = [];
  /** The real address behind each id that is not one. */
  readonly #addresses = new Map<string, string>();
  readonly #announcing = new Set<SimulatedPhone>();
  readonly #paired = new Set<SimulatedPhone>();
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer((socket) => this.#accept(socket));
  readonly #web = createWebServer();
  #offer: { phone: SimulatedPhone; name: string; secret: string; address: string } | undefined;

  constructor(simulator: AdbSimulator, port: number) {
    this.simulator = simulator;
    this.port = port;
  }

  /** For a host that uses this server, on a computer with no adb program. */
  get env() {
    return { ...adbEnvironment(this.port), PHONE_HARNESS_PLATFORM: 'android', PATH: '', HOME: '/nonexistent' };
  }

  /** A phone that is not connected in any way yet. */
  newPhone(options?: PhoneOptions): SimulatedPhone {
    const phone = new SimulatedPhone(options);
    this.simulator.phones.push(phone);
    return phone;
  }

  /** Attaches it under its serial, as a cable does, or under any other id. */
  async plugIn(phone: SimulatedPhone, id = phone.properties['ro.serialno']): Promise<void> {
    await phone.listen();
    this.#addresses.set(id, phone.address);
    await this.simulator.server.adb('connect', phone.address);
  }

  /** Turns Wireless debugging on, with a new port each time. Gives the address that its screen shows. */
  async wirelessOn(phone: SimulatedPhone, { paired = false } = {}): Promise<string> {
    if (this.#announcing.has(phone)) await this.simulator.unplug(phone);
    if (paired) this.#paired.add(phone);
    await phone.listen();
    this.#announcing.add(phone);
    return phone.address;
  }

  /** Opens "Pair device with pairing code". Gives what the dialog shows. */
  async showCode(phone: SimulatedPhone): Promise<{ code: string; address: string }> {
    const code = String(randomInt(1_000_000)).padStart(6, '0');
    return { code, address: await this.#makeOffer(phone, guidOf(phone), code) };
  }

  async scanQr(phone: SimulatedPhone, text: string): Promise<void> {
    const [, name, secret] = /^WIFI:T:ADB;S:([^;]+);P:([^;]+);;$/.exec(text) as string[];
    await this.#makeOffer(phone, name, secret);
  }

  /**
   * Points a host's one-click download at a loopback server. The adb in it starts this stand-in, so after `stop()`
   * the computer has no adb until it is downloaded.
   */
  async offerDownload(services): Promise<void> {
    await once(this.#web.listen(0, '127.0.0.1'), 'listening');
    const origin = `http://127.0.0.1:${(this.#web.address() as AddressInfo).port}`;
    const program = `#!${process.execPath}\nfetch('${origin}/start').then(() => process.exit());\n`;
    const zip = zipSync({ 'platform-tools/adb': Buffer.from(program), 'platform-tools/fastboot': new Uint8Array(9) });
    this.#web.on('request', async ({ url }, response) => {
      if (url === '/start') return response.end(await this.start());
      if (this.downloadFault === 'not-found') return response.writeHead(404).end();
      response.writeHead(200, { 'content-length': zip.length });
      if (this.downloadFault === 'cut-short') return response.write(zip.subarray(0, 50), () => response.destroy());
      response.end(this.downloadFault === 'tampered' ? zip.toReversed() : zip);
    });
    const sha256 = createHash('sha256').update(zip).digest('hex');
    services.use(adbDownload).release = { url: `${origin}/platform-tools.zip`, sha256 };
  }

  async start(): Promise<undefined> {
    this.tooOld = false;
    await once(this.#server.listen(this.port, '127.0.0.1'), 'listening');
  }

  stop(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  async close(): Promise<void> {
    this.stop();
    this.#web.close().closeAllConnections();
    await this.simulator.close();
  }

  async #makeOffer(phone: SimulatedPhone, name: string, secret: string): Promise<string> {
    if (!this.#announcing.has(phone)) await this.wirelessOn(phone);
    this.#offer = { phone, name, secret, address: `127.0.0.1:${await freePort()}` };
    return this.#offer.address;
  }

  #accept(socket: Socket): void {
    this.#sockets.add(socket.on('error', () => {}).on('close', () => this.#sockets.delete(socket)));
    // A client sends its first request whole and then waits.
    socket.once('data', async (bytes) => {
      const request = String(bytes.subarray(4));
      this.requests.push(request);
      socket.pause();
      const reply = await this.#answer(request).catch(() => `FAIL${framed('the stand-in has closed')}`);
      if (request === 'host:kill') socket.end(reply as string, () => this.stop());
      else if (reply) socket.end(reply).resume();
      else this.#passOn(socket, request);
    });
  }

  #passOn(socket: Socket, request: string): void {
    const [, id] = /^host(?::transport|-serial):(.+?)(?::features)?$/.exec(request) ?? [];
    const real = connect(this.simulator.server.port, '127.0.0.1').on('error', () => socket.destroy());
    real.write(framed(request.replace(id, this.#addresses.get(id) ?? id)));
    socket.on('close', () => real.destroy());
    socket.pipe(real).pipe(socket);
  }

  async #answer(request: string): Promise<string | undefined> {
    const okay = (text: string) => `OKAY${framed(text)}`;
    if (request === 'host:kill') return 'OKAY';
    if (request === 'host:devices-l') return okay(await this.#devices());
    if (request.startsWith('host:connect:')) {
      const address = request.slice('host:connect:'.length);
      const phone = [...this.#announcing].find((other) => other.address === address);
      if (phone && this.#paired.has(phone)) return undefined;
      return okay(phone ? `failed to connect to ${address}` : `failed to connect to '${address}': Connection refused`);
    }
    if (!/^host:(mdns|pair):/.test(request)) return undefined;
    if (this.tooOld) return `FAIL${framed('unknown host service')}`;
    if (request === 'host:mdns:check') return okay('mdns daemon version [Openscreen discovery 0.0.0]');
    if (request === 'host:mdns:services') return okay(this.multicast ? this.#services() : '');
    const [, secret, address] = /^host:pair:([^:]*):(.*)$/.exec(request) as string[];
    const offer = this.#offer;
    if (offer?.address !== address) return `OKAYFAIL${framed('Failed: Unable to start pairing client.')}`;
    this.#offer = secret === offer.secret || offer.secret.length > 6 ? undefined : offer;
    if (secret !== offer.secret) return `OKAYFAIL${framed('Failed: Wrong password or connection was dropped.')}`;
    this.#paired.add(offer.phone);
    return okay(`Successfully paired to ${address} [guid=${guidOf(offer.phone)}]`);
  }

  async #devices(): Promise<string> {
    const rows = (await this.simulator.server.adb('devices', '-l')).split('\n').slice(1).filter(Boolean);
    const idOf = (address: string) => [...this.#addresses].find(([, real]) => real === address)?.[0] ?? address;
    return rows.map((row) => `${row.replace(/^\S+/, idOf)}\n`).join('');
  }

  #services(): string {
    const rows = [...this.#announcing].map((phone) => [guidOf(phone), '_adb-tls-connect._tcp', phone.address]);
    if (this.#offer) rows.push([this.#offer.name, '_adb-tls-pairing._tcp', this.#offer.address]);
    return rows.map((row) => `${row.join('\t')}\n`).join('');
  }
}

export async function startStandIn(): Promise<StandIn> {
  const standIn = new StandIn(await startAdbSimulator(null), await freePort());
  await standIn.start();
  return standIn;
}
