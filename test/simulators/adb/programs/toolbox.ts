import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { type Process, type Program, Shell } from '../shell.ts';

const operands = (args: string[]) => args.filter((arg) => !arg.startsWith('-'));
const linesOf = async ({ stdin }: Process) => String(await buffer(stdin)).match(/.*\n|.+/g) ?? [];

/** Runs `use` on each file that the arguments name, and complains of those that are missing. */
function onFiles(name: string, use: (process: Process, path: string, bytes: Buffer) => void): Program {
  return (process) => {
    const missing = operands(process.args).filter((path) => {
      const bytes = process.phone.files.get(path);
      if (bytes) use(process, path, bytes);
      return !bytes && !process.args.some((arg) => /^-r?f/.test(arg));
    });
    for (const path of missing) process.err(`${name}: ${path}: No such file or directory\n`);
    return missing.length > 0 ? 1 : 0;
  };
}

function checksum(algorithm: string): Program {
  return onFiles(`${algorithm}sum`, ({ out }, path, bytes) =>
    out(`${createHash(algorithm).update(bytes).digest('hex')}  ${path}\n`),
  );
}

async function grep(process: Process): Promise<number> {
  const args = process.args
    .join('\0')
    .replace(/(^|\0)-m\0/, '$1-m')
    .split('\0');
  const flags = args.filter((arg) => arg.startsWith('-')).join('');
  const [pattern] = operands(args);
  // In a basic expression these characters are literal unless escaped.
  const basic = () => pattern.replace(/\\?[(){}|+?]/g, (it) => (it.length === 2 ? it[1] : `\\${it}`));
  const wanted = new RegExp(flags.includes('E') ? pattern : basic(), flags.includes('i') ? 'i' : '');
  const limit = Number(/m(\d+)/.exec(flags)?.[1] ?? Number.POSITIVE_INFINITY);
  const hits = (await linesOf(process)).filter((line) => wanted.test(line.replace(/\n$/, '')) !== flags.includes('v'));
  if (flags.includes('c')) process.out(`${hits.length}\n`);
  else if (!flags.includes('q')) process.out(hits.slice(0, limit).join(''));
  return hits.length > 0 ? 0 : 1;
}

function transfer(name: string): Program {
  return ({ phone: { files }, args, err }) => {
    const [from, to] = operands(args);
    const bytes = files.get(from);
    if (!bytes) err(`${name}: ${from}: No such file or directory\n`);
    if (name === 'mv') files.delete(from);
    return bytes ? void files.set(to, bytes) : 1;
  };
}

const lineCount = ({ args }: Process) => Number(/\d+/.exec(args.join(' '))?.[0] ?? 10);
const catFiles = onFiles('cat', ({ out }, _, bytes) => out(bytes));

export const toolbox: Record<string, Program> = {
  true: () => 0,
  false: () => 1,
  mkdir: () => 0,
  chmod: () => 0,
  echo: ({ args, out }) => out(args[0] === '-n' ? args.slice(1).join(' ') : `${args.join(' ')}\n`),
  async cat(process) {
    if (process.args.length > 0) return catFiles(process);
    for await (const chunk of process.stdin) process.out(chunk);
  },
  ls: onFiles('ls', ({ out }, path) => out(`${path}\n`)),
  rm: onFiles('rm', ({ phone }, path) => phone.files.delete(path)),
  mv: transfer('mv'),
  cp: transfer('cp'),
  md5sum: checksum('md5'),
  sha1sum: checksum('sha1'),
  sha256sum: checksum('sha256'),
  grep,
  head: async (process) => process.out((await linesOf(process)).slice(0, lineCount(process)).join('')),
  tail: async (process) => process.out((await linesOf(process)).slice(-lineCount(process)).join('')),
  async sleep({ args, signal, clock }) {
    clock.now += 1000 * Number(args[0]);
    await delay(1000 * Number(args[0]), undefined, { signal });
  },
  sh: (process) => new Shell(process).run(process.args[1] ?? ''),
  id: ({ out }) => out('uid=2000(shell) gid=2000(shell)\n'),
  getprop({ phone: { properties }, args, out }) {
    const all = Object.entries(properties).map(([name, value]) => `[${name}]: [${value}]\n`);
    out(args[0] ? `${properties[args[0]] ?? ''}\n` : all.join(''));
  },
  /** `app_process [OPTIONS] FOLDER [--nice-name=NAME] CLASS ARGS`, with the class's file in CLASSPATH. */
  app_process(process) {
    const at = process.args.findIndex((arg) => /^[a-z]\w*(\.\w+)+$/i.test(arg));
    if (process.phone.files.has(process.env.CLASSPATH)) {
      return process.phone.execute(process.args[at], { ...process, args: process.args.slice(at + 1) });
    }
    process.err('Aborted\n');
    return 134;
  },
};
