import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { SimulatedPhone } from '../adb/phone.ts';
import type { Process } from '../adb/shell.ts';

/** A cloud Android behind its gateway: each connection is locked until `unlock CODE`, and says so with exit code 0. */
export class GatedAndroid extends SimulatedPhone {
  code = '';
  gatewayPort = 0;
  #unlocked = false;
  readonly #sockets = new Set<Socket>();
  readonly #gateway = createServer((socket) => {
    this.#unlocked = false;
    const inner = connect(this.port, '127.0.0.1');
    this.#sockets.add(socket);
    for (const [from, to] of [
      [socket, inner],
      [inner, socket],
    ]) {
      from
        .setNoDelay()
        .on('error', () => {})
        .on('close', () => to.destroy())
        .pipe(to);
    }
  });

  /** Port 0 is a free one. */
  async open(code: string, port = 0): Promise<void> {
    this.code = code;
    await this.listen();
    await once(this.#gateway.listen(port, '127.0.0.1'), 'listening');
    this.gatewayPort = (this.#gateway.address() as AddressInfo).port;
  }

  /** As a network fault does. The next connection is let in, locked. */
  dropConnections(): void {
    for (const socket of this.#sockets) socket.destroy();
    this.#sockets.clear();
  }

  override close(): void {
    this.#gateway.close();
    this.dropConnections();
    super.close();
  }

  override async execute(name: string, process: Process): Promise<number> {
    if (name === 'unlock') {
      this.#unlocked = process.args[0] === this.code;
      process.out(this.#unlocked ? 'unlocked\n' : 'wrong code\n');
    } else if (this.#unlocked) return super.execute(name, process);
    else process.out('locked\n');
    return 0;
  }
}
