import { readFile, stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { HarnessError } from '../common/errors.ts';
import { frameFromEncoded } from '../screen/frame.ts';
import { scaledImage } from '../screen/images.ts';
import { MAX_PRINTED_CHARS, printedTooMuch } from '../scripts/output-limit.ts';
import { readHelpers } from '../scripts/source.ts';
import { MAX_SCRIPT_BYTES } from '../wire/protocol.ts';
import type { Backend, Output } from './backend.ts';

const MAX_OUTPUT_CHARS = 50_000;
const MAX_STDERR_CHARS = 4000;
const MAX_ATTACHED = 3;
/** Some file systems stamp a file a little earlier than the clock. */
const CLOCK_SLACK_MS = 50;

const execArguments = z.strictObject({
  code: z.string().min(1).max(MAX_SCRIPT_BYTES),
  language: z.enum(['typescript', 'python']).default('typescript'),
  timeout_seconds: z.number().min(5).max(1800).default(300),
});

export const execTool: Tool = {
  name: 'phone_exec',
  description:
    'Runs a whole script: the fastest way to do several steps. Await the helpers: openApp(name), screen(), tapText(q), tapUi(q), tap(x, y), typeText(s), press(key), scroll(dir), scrollCollect(), waitForText(q), screenshot(), back(), home(). Print with console.log. Start with `// task: …`. The resource phone://manual has the rest.',
  inputSchema: {
    type: 'object',
    properties: {
      code: { type: 'string' },
      language: { type: 'string', enum: ['typescript', 'python'], default: 'typescript' },
      timeout_seconds: { type: 'number', default: 300, description: '5 to 1800' },
    },
    required: ['code'],
  },
  annotations: { destructiveHint: true },
};

/** Keeps the start of the output, the end of the errors, and the images that the script saved. */
export class Capture implements Output {
  output = '';
  errors = '';
  printed = 0;
  readonly saved: string[] = [];
  readonly overflow = new AbortController();
  #onBothStreams = 0;

  stdout = (text: string): void => {
    this.output += text.slice(0, MAX_OUTPUT_CHARS - this.output.length);
    this.printed += text.length;
    this.#count(text);
  };

  stderr = (text: string): void => {
    this.errors = (this.errors + text).slice(-MAX_STDERR_CHARS);
    this.#count(text);
  };

  #count({ length }: string): void {
    this.#onBothStreams += length;
    if (this.#onBothStreams > MAX_PRINTED_CHARS) this.overflow.abort(printedTooMuch());
  }
}

/** Python saves its own files, so its screenshots are the image paths that it printed and wrote during the call. */
async function writtenSince(output: string, since: number): Promise<string[]> {
  const paths = output.split(/\r?\n/).filter((line) => /\.(png|jpe?g)$/i.test(line) && isAbsolute(line));
  const stats = await Promise.all(paths.map((path) => stat(path).catch(() => undefined)));
  return paths.filter((_path, index) => (stats[index]?.mtimeMs ?? 0) >= since - CLOCK_SLACK_MS);
}

async function attach(path: string) {
  const frame = await frameFromEncoded(await readFile(path), { x: 0, y: 0, w: 0, h: 0, id: 0 });
  return scaledImage(frame);
}

export async function exec(backend: Backend, workspace: string, given: unknown, capture: Capture, signal: AbortSignal) {
  const parsed = execArguments.safeParse(given);
  if (!parsed.success) throw new HarnessError('BadArgument', `phone_exec: ${z.prettifyError(parsed.error)}`);
  const { code, language, timeout_seconds: timeoutSeconds } = parsed.data;
  const source = code.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const started = Date.now();
  const run = async () => {
    if (language === 'typescript')
      return backend.typescript(
        { source, filename: 'script.ts', helpers: await readHelpers(workspace), timeoutSeconds },
        signal,
      );
    if (!backend.python)
      throw new HarnessError('ConsentDenied', 'Python is never available over HTTP. Write the script in TypeScript.', {
        reason: 'refused',
      });
    await backend.call('require_mcp_python', {}, signal);
    return backend.python({ source, timeoutSeconds }, capture, signal);
  };
  const { exitCode, report } = await run();
  capture.stderr(report);

  const saved =
    language === 'python'
      ? await writtenSince(capture.output, started)
      : capture.saved.filter((path) => /\.(png|jpe?g)$/i.test(path));
  const screenshots = [...new Set(saved)];
  const attached = await Promise.allSettled(screenshots.slice(-MAX_ATTACHED).map(attach));
  const images = attached.flatMap((image) => (image.status === 'fulfilled' ? [image.value] : []));
  const last = images.at(-1);
  return {
    success: exitCode === 0,
    exit_code: exitCode,
    output: capture.output,
    ...(capture.printed > MAX_OUTPUT_CHARS && {
      output_cut: `${capture.printed - MAX_OUTPUT_CHARS} more characters were printed.`,
    }),
    stderr: capture.errors,
    screenshots,
    workspace,
    ...(last && {
      image_mapping: `To tap (x, y) of the attached image: tapImagePoint(x, y, [${last.width}, ${last.height}]).`,
    }),
    images,
  };
}
