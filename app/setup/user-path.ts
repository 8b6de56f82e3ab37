import { execFile } from 'node:child_process';
import { existsSync, lstatSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { HarnessError } from '../common/errors.ts';
import type { Computer } from './computer.ts';
import { editText, lineEndOf, readText } from './text-file.ts';

/** A folder's place at the front of the PATH that new terminals get. */
export interface PathEntry {
  present(): Promise<boolean>;
  add(): Promise<void>;
  remove(): Promise<void>;
}

const MARK = '# Added by Phone Harness';
const OUR_LINE = new RegExp(`^.* ${MARK}(\\r?\\n|$)`, 'gm');

export const shellWord = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

/** For each shell, the files that its login and its interactive sessions read: agents start either kind. */
function profilesOf({ env, home }: Computer): Record<string, string[]> {
  const logins = ['.bash_profile', '.bash_login'].map((name) => join(home, name));
  const profile = join(home, '.profile');
  return {
    zsh: ['.zprofile', '.zshrc'].map((name) => join(env.ZDOTDIR || home, name)),
    bash: [logins.find(existsSync) ?? profile, join(home, '.bashrc')],
    fish: [join(env.XDG_CONFIG_HOME || join(home, '.config'), 'fish', 'config.fish')],
    sh: [profile],
  };
}

function profileEntry(computer: Computer, folder: string): PathEntry {
  const profiles = profilesOf(computer);
  const shell = basename(computer.env.SHELL || (computer.platform === 'darwin' ? 'zsh' : 'bash'));
  const files = profiles[shell] ?? profiles.sh ?? [];
  const line = `export PATH=${shellWord(folder)}:"$PATH" ${MARK}`;
  return {
    present: async () => files.every((file) => readText(file).includes(line)),
    async add() {
      for (const file of files) {
        // Last in the file, so that it outranks the folders that earlier lines add.
        editText(file, (text) => {
          const rest = text.replace(OUR_LINE, '');
          return `${rest}${rest === '' || rest.endsWith('\n') ? '' : lineEndOf(text)}${line}${lineEndOf(text)}`;
        });
      }
    },
    async remove() {
      for (const file of Object.values(profiles).flat()) {
        if (!readText(file).includes(MARK)) continue;
        editText(file, (text) => text.replace(OUR_LINE, ''));
        if (lstatSync(file).size === 0) rmSync(file);
      }
    },
  };
}

// Through the registry, because setx cuts at 1024 characters and .NET's own setter flattens %VARIABLES%.
// Values travel as base64 or in a variable, so neither the console's code page nor quoting can touch them.
const KEY = "$key = [Microsoft.Win32.Registry]::CurrentUser.CreateSubKey('Environment')";
const READ = `${KEY}; [Convert]::ToBase64String([Text.Encoding]::UTF8.GetBytes($key.GetValue('Path', '', 'DoNotExpandEnvironmentNames')))`;
// Clearing a variable is what makes .NET tell Explorer that the environment has changed.
const WRITE = `${KEY}; $key.SetValue('Path', [string]$env:PHONE_HARNESS_NEW_PATH, 'ExpandString'); [Environment]::SetEnvironmentVariable('PHONE_HARNESS_NEW_PATH', $null, 'User')`;

function registryEntry({ env }: Computer, folder: string): PathEntry {
  const program = join(env.SystemRoot ?? 'C:\\Windows', 'System32', 'WindowsPowerShell', 'v1.0', 'powershell.exe');
  async function powershell(script: string, path?: string): Promise<string> {
    const args = ['-NoProfile', '-NonInteractive', '-Command', `$ErrorActionPreference = 'Stop'; ${script}`];
    const options = { env: { ...env, PHONE_HARNESS_NEW_PATH: path }, windowsHide: true, timeout: 30_000 };
    try {
      return (await promisify(execFile)(program, args, options)).stdout;
    } catch {
      const next = `Add or remove ${folder} under "Edit environment variables for your account".`;
      throw new HarnessError('SetupError', `PowerShell could not reach your PATH. ${next}`);
    }
  }
  const read = async () => Buffer.from(await powershell(READ), 'base64').toString();
  const isOurs = (part: string) => part.toLowerCase() === folder.toLowerCase();
  const others = (path: string) => (path ? path.split(';').filter((part) => !isOurs(part)) : []);
  return {
    present: async () => (await read()).split(';').some(isOurs),
    add: async () => void (await powershell(WRITE, [folder, ...others(await read())].join(';'))),
    remove: async () => void (await powershell(WRITE, others(await read()).join(';'))),
  };
}

export function pathEntry(computer: Computer, folder: string): PathEntry {
  return (computer.platform === 'win32' ? registryEntry : profileEntry)(computer, folder);
}
