import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Command } from 'commander';
import { codeOf, HarnessError } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import { bundledNode, type Computer } from './computer.ts';
import { CHECK_FOR_UPDATE, installedDesktopApp } from './desktop-app.ts';
import { runCommand, type Terminal } from './terminal.ts';

interface Choices {
  check?: true;
  yes?: true;
}

async function run({ root, env, platform }: Computer, program: 'git' | 'npm', ...args: string[]): Promise<string> {
  // npm is a batch file on Windows, which only a shell can start. Its arguments are our own fixed words.
  const shell = program === 'npm' && platform === 'win32';
  try {
    return (await promisify(execFile)(program, args, { cwd: root, env, shell, maxBuffer: 2 ** 26 })).stdout.trim();
  } catch (error) {
    const said = inertLine((error as { stderr?: string }).stderr ?? '', 400);
    const cause = codeOf(error) === 'ENOENT' ? `${program} is not installed.` : said;
    const failed = `\`${program} ${args.join(' ')}\` failed in ${root}: ${cause}`;
    throw new HarnessError('SetupError', `${failed} Put that right, then run it there again.`);
  }
}

async function updateCheckout(computer: Computer, { check, yes }: Choices, terminal: Terminal): Promise<void> {
  await run(computer, 'git', 'fetch', '--quiet');
  const behind = Number(await run(computer, 'git', 'rev-list', '--count', 'HEAD..@{upstream}'));
  if (behind === 0) return terminal.print('Phone Harness is up to date.');
  terminal.print(`An update is available: ${behind} new commit${behind === 1 ? '' : 's'}.`);
  if (check || !(yes || (await terminal.confirm('Install it?')))) {
    return terminal.print('Nothing was installed. `phone-harness update --yes` installs it.');
  }
  await run(computer, 'git', 'merge', '--ff-only', '@{upstream}');
  await run(computer, 'npm', 'install');
  terminal.print('Updated. Run `phone-harness quit`, and the next command starts the new version.');
}

/** The app's files are signed as a whole, so only its own updater may replace them. */
async function updateDesktopApp({ env, platform }: Computer, terminal: Terminal): Promise<void> {
  const app = installedDesktopApp(env, CHECK_FOR_UPDATE, platform);
  if (!app) throw new HarnessError('SetupError', 'Open Phone Harness on the desktop, and update it in Settings.');
  const child = spawn(app.command, app.args, { env, detached: true, stdio: 'ignore' });
  await once(child, 'spawn');
  child.unref();
  terminal.print('Phone Harness is looking for an update in its Settings. It installs one when you say so there.');
}

export function runUpdate(argv: string[], computer: Computer, terminal: Terminal): Promise<number> {
  const program = new Command('phone-harness update')
    .description('Looks for a newer Phone Harness, and asks before installing it.')
    .option('--check', 'only say whether there is one')
    .option('-y, --yes', 'install into a git checkout without asking');

  return runCommand(program, argv, terminal, async () => {
    if (bundledNode(computer)) await updateDesktopApp(computer, terminal);
    else if (existsSync(join(computer.root, '.git'))) await updateCheckout(computer, program.opts(), terminal);
    // npm does not record where a global package came from, and the bare name could be someone else's package.
    else
      terminal.print(`npm installed ${computer.root}. Run that \`npm install\` again, with the newer tarball or URL.`);
    return 0;
  });
}
