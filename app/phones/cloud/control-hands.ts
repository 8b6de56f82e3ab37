import { z } from 'zod';
import { HarnessError } from '../../common/errors.ts';
import { sleep } from '../../common/time.ts';
import type { Action, ActionResult, ActionType, Hands } from '../actions.ts';
import type { Api } from './api.ts';
import type { ControlLink } from './control-link.ts';
import { exchange, secureUrl, withoutSecrets } from './http.ts';

const DOUBLE_TAP_GAP_MS = 100;
const UPLOAD_BYTES_PER_MS = 200;

const report = z.record(z.string(), z.unknown()).catch({});
const appId = z.string().nullable().catch(null);
const upload = z.object({
  upload_url: z.string(),
  upload_headers: z.record(z.string(), z.string()).nullish(),
  download_url: z.string(),
  expires_at: z.number().nullable().catch(null),
});

/** The op that each action needs, where the host lists it. */
const OP_OF = {
  tap: 'input.tap',
  doubleTap: 'input.tap',
  longPress: 'input.press',
  drag: 'input.drag',
  scroll: 'input.scroll',
  key: 'input.keys',
  clear: 'input.keys',
  text: 'input.text',
  home: 'nav.home',
  back: 'nav.back',
  recents: 'nav.recents',
  launch: 'apps.launch',
  openUrl: 'url.open',
  pushFile: 'url.open',
  shell: 'raw',
  wake: 'device.wake',
  rotate: 'device.rotate',
  resetInput: 'input.reset',
} satisfies Partial<Record<ActionType, string>>;

export interface Files {
  api(): Api;
  sid: string;
}

export function controlHands(link: ControlLink, ops: Set<string>, files: Files): Hands {
  async function act(type: keyof typeof OP_OF, kw: object, signal: AbortSignal, moreMs = 0): Promise<void> {
    await link.op(OP_OF[type], kw, z.unknown().optional(), signal, moreMs);
  }

  async function pushFile(
    { filename, bytes }: Action<'pushFile'>,
    signal: AbortSignal,
  ): Promise<ActionResult<'pushFile'>> {
    const { lookup } = await import('mrmime');
    const content_type = lookup(filename) ?? 'application/octet-stream';
    const slot = await files
      .api()
      .request('POST', `/sessions/${files.sid}/files`, upload, signal, { json: { filename, content_type } });
    const url = secureUrl(slot.upload_url, 'The upload link');
    const headers = slot.upload_headers ?? { 'content-type': content_type };
    const timeoutMs = Math.max(60_000, bytes.length / UPLOAD_BYTES_PER_MS);
    const { ok, status, refusal } = await exchange(
      { method: 'PUT', url, headers, body: new Uint8Array(bytes), timeoutMs },
      signal,
    );
    if (!ok) {
      const cause = status ? `HTTP ${status}` : withoutSecrets(refusal.error ?? '');
      throw new HarnessError('TransferError', `The file did not upload (${cause}). Try again.`);
    }
    await link.op('url.open', { url: slot.download_url }, appId, signal);
    return { content_type, expires_at: slot.expires_at };
  }

  const all: Required<Pick<Hands, keyof typeof OP_OF>> = {
    tap: ({ x, y }, signal) => act('tap', { x, y }, signal),
    // There is no op for it, and waiting for the first answer would make two single taps.
    async doubleTap({ x, y }, signal) {
      const first = act('tap', { x, y }, signal);
      await Promise.race([first, sleep(DOUBLE_TAP_GAP_MS, signal)]);
      await Promise.all([first, act('tap', { x, y }, signal)]);
    },
    longPress: ({ x, y, durationMs }, signal) =>
      act('longPress', { x, y, duration: durationMs / 1000 }, signal, durationMs),
    drag: ({ from, to, durationMs, steps }, signal) =>
      act(
        'drag',
        { x1: from.x, y1: from.y, x2: to.x, y2: to.y, duration: durationMs / 1000, steps },
        signal,
        durationMs,
      ),
    scroll: ({ x, y, dx, dy, steps }, signal) => act('scroll', { x, y, dx, dy, steps }, signal),
    key: ({ combo }, signal) => act('key', { combo }, signal),
    async clear(_, signal) {
      for (const combo of ['cmd+a', 'delete']) await act('key', { combo }, signal);
    },
    text: ({ text, delayMs, keystrokes }, signal) =>
      act('text', { s: text, delay: delayMs / 1000, keystrokes }, signal, Math.max(0, 200 * text.length - 30_000)),
    home: (_, signal) => act('home', {}, signal),
    back: (_, signal) => act('back', {}, signal),
    recents: (_, signal) => act('recents', {}, signal),
    launch: async ({ app, fresh }, signal) =>
      (await link.op('apps.launch', { name: app, fresh }, appId, signal, 30_000)) ?? app,
    async openUrl({ url }, signal) {
      if (!/^https:\/\//i.test(url)) throw new HarnessError('BadArgument', 'This phone opens https links only.');
      return link.op('url.open', { url: /^[!-~]+$/.test(url) ? url : new URL(url).href }, appId, signal);
    },
    pushFile,
    async shell({ command, timeoutMs }, signal) {
      const kw = { cmd: command, binary: false, timeout: timeoutMs / 1000 };
      const output = await link.op('raw', kw, z.string().catch(''), signal, timeoutMs);
      return { stdout: Buffer.from(output), stderr: Buffer.alloc(0), exitCode: 0 };
    },
    wake: (_, signal) => link.op('device.wake', {}, report, signal),
    rotate: ({ to }, signal) => link.op('device.rotate', { to }, report, signal, 140_000),
    resetInput: (_, signal) => link.op('input.reset', {}, report, signal),
  };
  return Object.fromEntries(Object.entries(all).filter(([type]) => ops.has(OP_OF[type as keyof typeof OP_OF])));
}
