import { decode, encode } from '@msgpack/msgpack';
import { create } from 'zustand';
import type { ToHost, ToWindow } from '../../app/common/bridge-messages.ts';

/** `lost` keeps trying; `refused` needs a new link from the owner. */
export type Connection = 'connecting' | 'open' | 'lost' | 'refused';

export const useConnection = create<Connection>(() => 'connecting');

const TOKEN_KEY = 'phone-harness-token';
const REFUSED_CODE = 4401;
const RETRY_MS = 1000;

/** The one-time code in the address, which is then taken out of the address and the history. */
function takeLinkCode(): string | null {
  const code = new URLSearchParams(location.hash.slice(1)).get('link');
  if (code) history.replaceState(null, '', location.pathname + location.search);
  return code;
}

function overWebSocket(receive: (message: ToWindow) => void): (message: ToHost) => void {
  let socket: WebSocket | undefined;

  function connect(link: string | null): void {
    const token = sessionStorage.getItem(TOKEN_KEY);
    const query = link ? { link } : token ? { token } : undefined;
    if (!query) {
      useConnection.setState('refused');
      return;
    }
    socket = new WebSocket(`ws://${location.host}/bridge?${new URLSearchParams(Object.entries(query))}`);
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => link || useConnection.setState('open');
    socket.onmessage = ({ data }) => {
      const message = decode(data) as ToWindow;
      if (message.type !== 'item' || message.id !== 0) return receive(message);
      sessionStorage.setItem(TOKEN_KEY, String(message.value));
      useConnection.setState('open');
    };
    socket.onclose = ({ code }) => {
      if (code === REFUSED_CODE) {
        // A used link leaves this tab's token good.
        if (!link) sessionStorage.removeItem(TOKEN_KEY);
        return connect(null);
      }
      useConnection.setState('lost');
      setTimeout(() => connect(link), RETRY_MS);
    };
  }

  // A new link pasted over this page changes only the hash, which loads nothing by itself.
  addEventListener('hashchange', () => location.hash.startsWith('#link=') && location.reload());
  connect(takeLinkCode());
  return (message) => {
    if (socket?.readyState === WebSocket.OPEN) socket.send(encode(message, { ignoreUndefined: true }));
  };
}

/** Connects to the host, and gives the way to send to it. */
export function openTransport(receive: (message: ToWindow) => void): (message: ToHost) => void {
  const desktop = window.phoneHarness;
  if (!desktop) return overWebSocket(receive);
  desktop.onMessage(receive);
  useConnection.setState('open');
  return (message) => desktop.send(message);
}
