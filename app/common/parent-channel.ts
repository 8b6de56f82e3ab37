interface UtilityPort {
  postMessage(message: unknown): void;
  on(event: 'message', listener: (event: { data: unknown }) => void): void;
}

/** A child's end of `Shell.startChild`, under Electron's utilityProcess or Node's fork. */
export function parentChannel(): {
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
} {
  const port = (process as { parentPort?: UtilityPort }).parentPort;
  if (port) {
    return {
      send: (message) => port.postMessage(message),
      onMessage: (listener) => port.on('message', (event) => listener(event.data)),
    };
  }
  return {
    send: (message) => process.send?.(message as object),
    onMessage: (listener) => process.on('message', listener),
  };
}
