import { useEffect, useState, useSyncExternalStore } from 'react';
import { create } from 'zustand';

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/** False while the window is hidden, minimised or in a background tab. */
export function useVisible(): boolean {
  return useSyncExternalStore(onVisibilityChange, () => document.visibilityState === 'visible');
}

function onFocusChange(listener: () => void): () => void {
  const listening = new AbortController();
  for (const type of ['focus', 'blur']) addEventListener(type, listener, { signal: listening.signal });
  return () => listening.abort();
}

/** Also false while another program has the keyboard, since its window may cover this one. */
export function useInFront(): boolean {
  const focused = useSyncExternalStore(onFocusChange, () => document.hasFocus());
  return useVisible() && focused;
}

/** How often the window has come forward under the person's pointer. */
export const useArrivals = create(() => 0);

export function bringForward(): void {
  useArrivals.setState((count) => count + 1);
  window.focus();
}

/** Whole seconds until a time in milliseconds since the epoch, never below 0. */
export function useSecondsUntil(time: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return Math.max(0, Math.round((time - now) / 1000));
}

export function jpegBlob(bytes: Uint8Array): Blob {
  return new Blob([bytes as Uint8Array<ArrayBuffer>], { type: 'image/jpeg' });
}

export function useJpegUrl(bytes: Uint8Array | null | undefined): string | undefined {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (!bytes) return;
    const made = URL.createObjectURL(jpegBlob(bytes));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [bytes]);
  return bytes ? url : undefined;
}
