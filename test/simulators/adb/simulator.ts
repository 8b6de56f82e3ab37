import { type PhoneOptions, SimulatedPhone } from './phone.ts';
import { adbEnvironment, freePort, RealServer } from './real-server.ts';

/** Simulated phones behind a real adb server. */
export class AdbSimulator {
  readonly server: RealServer;
  readonly phones: SimulatedPhone[] = [];

  constructor(server: RealServer) {
    this.server = server;
  }

  /** The first phone. */
  get phone(): SimulatedPhone {
    return this.phones[0];
  }

  /** For a host, or any other tool, that is to use this server. */
  get env() {
    return { ...adbEnvironment(this.server.port), PHONE_HARNESS_PLATFORM: 'android' };
  }

  async add(options?: PhoneOptions): Promise<SimulatedPhone> {
    const phone = new SimulatedPhone(options);
    this.phones.push(phone);
    await this.plug(phone);
    return phone;
  }

  /** Attaches a phone under a new adb id, or under its old one if given that port. */
  async plug(phone = this.phone, port = 0): Promise<void> {
    await this.server.adb('connect', await phone.listen(port));
  }

  /** The connection is gone at once, and the phone has left the server's list when this resolves. */
  async unplug(phone = this.phone): Promise<void> {
    phone.cut();
    await this.server.adb('disconnect', phone.address).catch(() => {});
  }

  /** Unplugs and discards every phone, so that the next test can share the server. */
  async clear(): Promise<void> {
    for (const phone of this.phones.splice(0)) phone.close();
    await this.server.adb('disconnect');
  }

  async close(): Promise<void> {
    for (const phone of this.phones) phone.close();
    await this.server.close();
  }
}

/** Starts a server with one phone, or with none if given null. */
export async function startAdbSimulator(options: PhoneOptions | null = {}): Promise<AdbSimulator> {
  const simulator = new AdbSimulator(new RealServer(await freePort()));
  await simulator.server.start();
  if (options) await simulator.add(options);
  return simulator;
}
