import { EventEmitter, once, setMaxListeners } from 'node:events';
import { type AddressInfo, createServer, type Server } from 'node:net';
import type { Duplex } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { DemoDevice } from '../../../app/phones/demo/device.ts';
import { COSTS, type Cost } from './costs.ts';
import { Daemon } from './daemon.ts';
import { appPrograms } from './programs/apps.ts';
import { dumpsys } from './programs/dumpsys.ts';
import { input } from './programs/input.ts';
import { screenPrograms } from './programs/screen.ts';
import { toolbox } from './programs/toolbox.ts';
import type { Process, Program } from './shell.ts';
import { serveShell } from './shell-service.ts';
import { serveSync } from './sync.ts';

export interface PhoneOptions {
  /** By default one that does not animate or blink. */
  device?: DemoDevice;
  serial?: string;
  model?: string;
  sdk?: number;
  /** False is a phone, or a device farm's bridge, with the old shell protocol and 4 KB packets. */
  shellV2?: boolean;
  /** False holds it at the Allow prompt until `allow()`. */
  authorized?: boolean;
  /** True spends the time in costs.ts. */
  costs?: boolean;
  faults?: Faults;
}

interface Faults {
  /** The most bytes that the phone puts in one packet. */
  packetBytes?: number;
  /** As a Xiaomi does until its security setting is on. */
  denyInjection?: boolean;
  /** What the next dumps do in place of working, in order. */
  dumps?: ('not-idle' | 'null-root' | 'truncated' | 'stale' | 'system-only')[];
  /** MIUI's stack trace ahead of a good dump, with a non-zero exit. */
  dumpNoise?: boolean;
  /** Every dump waits for this. */
  slowDump?: () => Promise<unknown>;
  screenshot?: 'linker-warning' | 'missing' | 'truncated' | 'secure';
  /** Two panels, of which the first is dark while it is folded. */
  fold?: 'open' | 'folded';
  /** The keyboard swaps the second and third characters of each run of keys. */
  swapsKeys?: boolean;
  /** The activity that every app now starts with, as after an update. */
  launcherActivity?: string;
  monkeyFails?: boolean;
  storageFull?: boolean;
  booting?: boolean;
}

const RELEASES: Record<number, string> = { 26: '8.0.0', 28: '9', 29: '10', 30: '11', 31: '12', 33: '13', 34: '14' };

/** An Android phone as an adb server sees it. It emits `program` with each program's words, just before it runs. */
export class SimulatedPhone extends EventEmitter<{ program: [string[]] }> {
  readonly device: DemoDevice;
  readonly sdk: number;
  readonly shellV2: boolean;
  readonly properties: Record<string, string>;
  readonly files = new Map<string, Buffer>();
  /** By `NAMESPACE/KEY`. */
  readonly settings = new Map([['system/accelerometer_rotation', '0']]);
  /** Installed apps besides the device's own, by id. */
  readonly packages = new Map<string, { launcher?: boolean; system?: boolean; versionCode?: number }>();
  /** By name. A Java main class that `app_process` runs is a program too, under its full name. */
  readonly programs = new Map<string, Program>(
    Object.entries({ ...toolbox, ...appPrograms, ...screenPrograms, dumpsys, input }),
  );
  /** Who is listening, by service: `localabstract:NAME` or `tcp:PORT`. */
  readonly sockets = new Map<string, (stream: Duplex) => void>();
  faults: Faults;
  costs: boolean;
  /** Who holds the phone's one UiAutomation connection. */
  automation: string | undefined;
  /** Streams opened, and requests made on streams that stay open. */
  roundTrips = 0;
  /** Each service that was opened, each program that ran, and each that the simulator does not know. */
  readonly services: string[] = [];
  readonly ran: string[] = [];
  readonly unknown: string[] = [];
  /** The port of the newest listener. */
  port = 0;
  #authorized: boolean;
  readonly #power = new AbortController();
  readonly #listeners = new Set<Server>();
  readonly #daemons = new Set<Daemon>();

  constructor({ device, serial = 'SIM0001', model = 'Pixel 8', sdk = 34, ...options }: PhoneOptions = {}) {
    super();
    setMaxListeners(0, this.#power.signal);
    this.device = device ?? new DemoDevice({ animationMs: 0, blink: false });
    this.sdk = sdk;
    this.shellV2 = options.shellV2 ?? true;
    this.costs = options.costs ?? false;
    this.faults = options.faults ?? {};
    this.#authorized = options.authorized ?? true;
    this.properties = {
      'ro.serialno': serial,
      'ro.product.model': model,
      'ro.product.manufacturer': 'Google',
      'ro.product.cpu.abi': 'arm64-v8a',
      'ro.build.characteristics': 'nosdcard',
      'ro.build.fingerprint': `google/simulated/simulated:${sdk}/SIM/1:user/release-keys`,
      'ro.build.version.release': RELEASES[sdk] ?? String(sdk - 20),
      'ro.build.version.sdk': String(sdk),
      'sys.boot_completed': '1',
    };
  }

  /** Its adb id. */
  get address(): string {
    return `127.0.0.1:${this.port}`;
  }

  /** Aborts at `close`; a program that ignores hang-ups runs until then. */
  get poweredOn(): AbortSignal {
    return this.#power.signal;
  }

  /** Listens on a port, as well as on any that it already has; 0 is a free one. */
  async listen(port = 0): Promise<string> {
    const { 'ro.product.model': model } = this.properties;
    const listener = createServer((socket) => {
      const daemon = new Daemon(socket, {
        banner: `device::ro.product.name=sim;ro.product.model=${model};ro.product.device=sim;features=${this.shellV2 ? 'shell_v2,cmd' : ''}`,
        maxPayload: this.shellV2 ? 256 * 1024 : 4096,
        authorized: () => this.#authorized,
        packetBytes: () => this.faults.packetBytes ?? Number.POSITIVE_INFINITY,
        serve: (service) => this.#serve(service),
      });
      this.#daemons.add(daemon);
      socket.on('close', () => this.#daemons.delete(daemon));
    });
    this.#listeners.add(listener);
    await once(listener.listen(port, '127.0.0.1'), 'listening');
    this.port = (listener.address() as AddressInfo).port;
    return this.address;
  }

  /** Drops every connection at once. The adb server then lists it as offline. */
  cut(): void {
    for (const listener of this.#listeners) listener.close();
    this.#listeners.clear();
    for (const daemon of this.#daemons) daemon.destroy();
  }

  /** Taps Allow on the USB debugging prompt. */
  allow(): void {
    this.#authorized = true;
    for (const daemon of this.#daemons) daemon.greet();
  }

  close(): void {
    this.cut();
    this.#power.abort();
  }

  /** Spends the time that something takes, if the cost model is on. */
  async spend(cost: Cost, times = 1): Promise<void> {
    if (this.costs) await delay(COSTS[cost] * times);
  }

  /** A resident program calls this for each request that it serves on an open stream. */
  roundTrip(): Promise<void> {
    this.roundTrips++;
    return this.spend('roundTrip');
  }

  async execute(name: string, process: Process): Promise<number> {
    const program = this.programs.get(name);
    this.ran.push([name, ...process.args].join(' '));
    this.emit('program', [name, ...process.args]);
    if (program) return Promise.resolve(program(process)).then((code) => (typeof code === 'number' ? code : 0));
    this.unknown.push([name, ...process.args].join(' '));
    process.err(`/system/bin/sh: ${name}: inaccessible or not found\n`);
    return 127;
  }

  /** For a program that was given arguments which the simulator does not know. */
  unrecognised(name: string, { args, err }: Process): number {
    this.unknown.push([name, ...args].join(' '));
    err(`Unknown command: ${args[0]}\n`);
    return 255;
  }

  #serve(service: string): ((stream: Duplex) => void) | undefined {
    this.services.push(service);
    const [, kind, command] = /^(shell[^:]*|exec):(.*)$/s.exec(service) ?? [];
    if (kind) {
      if (kind.includes('v2') && !this.shellV2) return undefined;
      return (stream) => void serveShell(this, kind, command, stream);
    }
    const listener = service === 'sync:' ? (stream: Duplex) => serveSync(this, stream) : this.sockets.get(service);
    return listener && ((stream) => void this.roundTrip().then(() => listener(stream)));
  }
}
