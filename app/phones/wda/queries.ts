import { z } from 'zod';
import { answered, type WdaClient } from './client.ts';

export const SPRINGBOARD = 'com.apple.springboard';

const foundElement = z.object({
  ELEMENT: z.string().regex(/^[\w-]+$/),
  rect: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).optional(),
});

const status = z.object({
  os: z.object({ version: z.string() }),
  ios: z.object({ simulatorVersion: z.string().optional() }).optional(),
  build: z.object({ productBundleIdentifier: z.string().optional(), version: z.string().optional() }).optional(),
});

const unless = (code: string) => (error: unknown) => (answered(error, code) ? undefined : Promise.reject(error));

export const statusOf = (wda: WdaClient, signal: AbortSignal) => wda.plain('/status', { reply: status }, signal);

export const deviceInfo = (wda: WdaClient, signal: AbortSignal) =>
  wda.plain('/wda/device/info', { reply: z.object({ name: z.string(), model: z.string() }) }, signal);

export const isLocked = (wda: WdaClient, signal: AbortSignal) =>
  wda.plain('/wda/locked', { reply: z.boolean() }, signal);

export async function activeApp(wda: WdaClient, signal: AbortSignal): Promise<string> {
  return (await wda.plain('/wda/activeAppInfo', { reply: z.object({ bundleId: z.string() }) }, signal)).bundleId;
}

/** The text of the app's alert or the system's. */
export const alertText = (wda: WdaClient, signal: AbortSignal) =>
  wda.plain('/alert/text', { reply: z.string() }, signal).catch(unless('no such alert'));

/** The source's `focused` attribute is tvOS's kind of focus, so the field with the caret has to be asked for. */
export const focusedField = (wda: WdaClient, signal: AbortSignal) =>
  wda.send('/element/active', { reply: foundElement }, signal).catch(unless('no such element'));

export const findElement = (wda: WdaClient, predicate: string, signal: AbortSignal) =>
  wda
    .send('/element', { body: { using: 'predicate string', value: predicate }, reply: foundElement }, signal)
    .catch(unless('no such element'));
