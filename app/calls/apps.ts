import { z } from 'zod';
import { HarnessError, isError } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import type { App } from '../phones/phone.ts';
import { defineCall, nothing } from './call.ts';
import { openFromLauncher } from './launcher.ts';
import { unsupported } from './ops.ts';
import { rest } from './rest.ts';

const LAUNCH_SETTLE_MS = 6000;

export const launch = defineCall({
  name: 'apps.launch',
  description: 'Opens an app without waiting for it to settle.',
  args: z.object({ name: z.string().trim().min(1).max(300), fresh: z.boolean().default(false) }),
  result: z.string(),
  effect: 'act',
  async run(context, { name, fresh }) {
    const phone = await context.phone();
    let app: App | undefined;
    try {
      app = await phone.eyes.resolveApp?.(name, context.signal);
    } catch (error) {
      const opened =
        isError(error) && error.data.try_launcher === true && (await openFromLauncher(phone, name, context.signal));
      if (opened) return opened;
      throw error;
    }
    return phone.act({ type: 'launch', app: app?.id ?? name, fresh });
  },
});

export const openApp = defineCall({
  ...launch,
  name: 'open_app',
  description: 'Opens an app by its name or id and waits for it to settle; `fresh` restarts it. Gives its id.',
  async run(context, args) {
    const id = await context.call(launch, args);
    await rest(context, LAUNCH_SETTLE_MS);
    return id;
  },
});

const currentApp = defineCall({
  name: 'current_app',
  description: 'The id of the app in front.',
  args: z.object({}),
  result: z.string().nullable(),
  effect: 'read',
  async run(context) {
    const { eyes } = await context.phone();
    if (!eyes.currentApp) throw unsupported(eyes, 'apps.current');
    return eyes.currentApp(context.signal);
  },
});

const listApps = defineCall({
  name: 'list_apps',
  description: 'The ids of the installed apps.',
  args: z.object({ include_system: z.boolean().default(false) }),
  result: z.array(z.string()),
  effect: 'read',
  async run(context, args) {
    const { eyes } = await context.phone();
    if (!eyes.listApps) throw unsupported(eyes, 'apps.list');
    return eyes.listApps(args.include_system, context.signal);
  },
});

export const openUrl = defineCall({
  name: 'open_url',
  description: 'Opens a link on the phone. Gives the id of the app that took it, where the phone says.',
  args: z.object({
    url: z.string().trim().max(4096).refine(URL.canParse, 'expected a whole link, such as https://example.com'),
  }),
  result: z.string().nullable(),
  effect: 'act',
  run: async (context, { url }) => (await context.phone()).act({ type: 'openUrl', url }),
});

export const openSettings = defineCall({
  name: 'open_settings',
  description: 'Opens Settings at a section: wifi, bluetooth, display, apps, sound, date, accessibility or battery.',
  args: z.object({ section: z.string().max(100).default('settings') }),
  result: nothing,
  effect: 'act',
  run: async (context, { section }) =>
    (await context.phone()).act({ type: 'openSettings', section: section.toLowerCase() }),
});

const shell = defineCall({
  name: 'shell',
  description: "Runs a command in an Android phone's shell and gives its output. A non-zero exit is a `ShellError`.",
  args: z.object({
    cmd: z.string().min(1).max(100_000),
    binary: z.boolean().default(false),
    timeout: z.number().positive().max(3600).default(60),
  }),
  result: z.union([z.string(), z.instanceof(Uint8Array).meta({ tsType: 'Uint8Array' })]),
  effect: 'act',
  verbatim: true,
  async run(context, { cmd, binary, timeout }) {
    const phone = await context.phone();
    const { stdout, stderr, exitCode } = await phone.act({ type: 'shell', command: cmd, timeoutMs: timeout * 1000 });
    if (exitCode === 0) return binary ? new Uint8Array(stdout) : stdout.toString();
    const data = { exit_code: exitCode, stdout: stdout.toString(), stderr: stderr.toString() };
    const said = (data.stderr || data.stdout).trim().slice(0, 500);
    throw new HarnessError(
      'ShellError',
      `The shell command failed with exit status ${exitCode}${said ? `: ${said}` : '.'}`,
      data,
    );
  },
});

const pushFile = defineCall({
  name: 'push_file',
  description: 'Sends a file of up to 45 MB from this computer to the phone.',
  args: z.object({ path: z.string().min(1) }),
  result: z.object({
    filename: z.string(),
    size: z.number(),
    content_type: z.string(),
    expires_at: z.number().nullable(),
  }),
  effect: 'act',
  async run(context, { path }) {
    const { name: filename, bytes } = await context.caller.readFile(path);
    const { content_type, expires_at } = await (await context.phone()).act({ type: 'pushFile', filename, bytes });
    context.caller.print(`Sent ${inertLine(filename)} (${bytes.length} bytes) to the phone.\n`);
    return { filename, size: bytes.length, content_type, expires_at };
  },
});

export const appCalls = [openApp, currentApp, listApps, openUrl, openSettings, shell, pushFile];
