/** A child process that talks in structured-clone messages. Inside it, use `parentChannel()`. */
export interface Child {
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  onExit(listener: (code: number | null) => void): void;
  kill(): void;
}

/** What the program around the host lends it: Electron's main process, or plain Node for `serve`. */
export interface Shell {
  readonly kind: 'desktop' | 'headless';
  /** Starts one of our own built entries; see `builtEntry`. */
  startChild(entry: string): Child;
  /** Opens a link in the owner's browser or System Settings. Never pass it a link that an agent names. */
  openExternal(url: string): Promise<void>;
  /** Brings up the owner's window. A headless host has none, and opens its page in the browser. */
  showWindow?(): void;
  notify?(title: string, body: string): void;
  /** Restarts the app, as macOS demands after granting Screen Recording. */
  relaunch?(): void;
  /** Encrypts with the system keychain. Without it, or when `seal` gives nothing, secrets lie in an owner-only file. */
  readonly vault?: { seal(text: string): Promise<Buffer | undefined>; unseal(sealed: Buffer): Promise<string> };
}

export interface Paths {
  config: string;
  state: string;
  cache: string;
}

/** A part of the host, made on first use. If it has a `close` method, the host calls that when it stops. */
export type Service<T> = (services: Services) => T;

export interface Services {
  readonly paths: Paths;
  /** The environment that the host started with. Read this, not `process.env`. */
  readonly env: NodeJS.ProcessEnv;
  readonly shell: Shell;
  /** Aborts when the host stops. */
  readonly closing: AbortSignal;
  /** This host's one instance of a service. */
  use<T>(service: Service<T>): T;
}

export function createServices(base: Pick<Services, 'paths' | 'env' | 'shell'>): Services & { close(): Promise<void> } {
  const made = new Map<Service<unknown>, unknown>();
  const closing = new AbortController();
  const services = {
    ...base,
    closing: closing.signal,
    use<T>(service: Service<T>): T {
      if (!made.has(service)) made.set(service, service(services));
      return made.get(service) as T;
    },
    async close() {
      closing.abort();
      for (const part of [...made.values()].reverse()) {
        try {
          await (part as { close?(): unknown } | undefined)?.close?.();
        } catch (error) {
          console.error(error);
        }
      }
    },
  };
  return services;
}
