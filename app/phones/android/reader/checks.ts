import { z } from 'zod';
import type { Check } from '../../../common/feature.ts';
import { command } from '../../../common/panel.ts';
import type { Services } from '../../../common/services.ts';
import { settings } from '../../../store/settings.ts';
import { downloadServer, findServer, serverSetting } from '../scrcpy/server-file.ts';
import { readerRecords, readerSetting, readerTimeoutSetting } from './records.ts';

export const readerSettings = [readerSetting, readerTimeoutSetting, serverSetting];

/** The owner's commands behind the buttons of `readerChecks`. */
export const readerCommands = (services: Services) => ({
  'android.retryReader': command(z.object({}), () => services.use(readerRecords).forgetDrops()),
  'android.downloadScrcpy': command(z.object({}), (_, { signal }) => downloadServer(services, signal)),
});

export function readerChecks(services: Services): Check[] {
  return [...readerLines(services), videoLine(services)];
}

function readerLines(services: Services): Check[] {
  const name = 'Android reader';
  if (!services.use(settings).get(readerSetting)) {
    const hint = 'For fast reads, pinch and any text, run `phone-harness config set android.reader true`.';
    return [{ name, status: 'warn', detail: 'It is switched off, so only stock commands are used.', hint }];
  }
  const drops = services.use(readerRecords).drops();
  if (drops.length === 0) return [{ name, status: 'pass', detail: 'It is on, and no phone has had to drop it.' }];
  return drops.map(({ label, reason, until }) => ({
    name,
    status: 'warn',
    detail: `${label} is on slower stock commands, with ASCII typing only. The reader was dropped: ${reason}.`,
    hint: `It is tried again ${
      until === null ? 'after an update of the phone or this app' : `in ${Math.ceil((until - Date.now()) / 60_000)} min`
    }, or now from Health in the app.`,
    fix: { label: 'Try again', command: 'android.retryReader' },
  }));
}

function videoLine(services: Services): Check {
  const name = 'Android video';
  const path = findServer(services, services.use(settings).get(serverSetting));
  if (path) return { name, status: 'pass', detail: `scrcpy-server is at ${path}.` };
  return {
    name,
    status: 'warn',
    detail: 'There is no scrcpy-server, so the live view shows stills and the clipboard is out of reach.',
    hint: 'Download it from Health in the app, or name a copy in the android.scrcpy_server setting.',
    fix: { label: 'Download from GitHub', command: 'android.downloadScrcpy' },
  };
}
