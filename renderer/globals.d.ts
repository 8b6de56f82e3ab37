declare module '*.css';

interface Window {
  /** Set by the desktop app's preload; missing on the loopback page. */
  phoneHarness?: import('../app/common/bridge-messages.ts').DesktopBridge;
}

declare module '*.svg' {
  const url: string;
  export default url;
}

declare module '*.png' {
  const url: string;
  export default url;
}
