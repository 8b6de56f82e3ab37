import { chmodSync, existsSync, realpathSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import which from 'which';
import { type Computer, cliOf } from './computer.ts';
import { type Link, NAME } from './link.ts';
import { editText, readText } from './text-file.ts';
import { pathEntry, shellWord } from './user-path.ts';

// A folder of our own: uv and pipx keep the Python tool's command of the same name in ~/.local/bin.
const folderOf = (computer: Computer) => join(computer.paths.state, 'bin');

function batchFile({ home }: Computer, words: string[]): string {
  // cmd reads a script in the console's code page, so an accented user name has to come from a variable.
  const escaped = (text: string) => text.replaceAll('%', '%%');
  const quoted = words.map((word) =>
    word.startsWith(home) ? `"%USERPROFILE%${escaped(word.slice(home.length))}"` : `"${escaped(word)}"`,
  );
  const line = `@${quoted.join(' ')} %*\r\n`;
  return /\P{ASCII}/u.test(line) ? `@chcp 65001 >nul\r\n${line}` : line;
}

/** Each launcher's path and text. Windows has the shell script too, for agents that work in Git Bash. */
function launchersOf(computer: Computer): [string, string][] {
  const { node, script } = cliOf(computer);
  const path = join(folderOf(computer), NAME);
  const shell: [string, string] = [path, `#!/bin/sh\nexec ${shellWord(node)} ${shellWord(script)} "$@"\n`];
  return computer.platform === 'win32' ? [shell, [`${path}.cmd`, batchFile(computer, [node, script])]] : [shell];
}

/** The `phone-harness` command on the owner's PATH. */
export function commandLink(computer: Computer): Link {
  const path = join(folderOf(computer), NAME);
  const entry = pathEntry(computer, folderOf(computer));
  return {
    path,
    async state() {
      if (!existsSync(path)) return 'absent';
      const launches = launchersOf(computer).every(([file, text]) => readText(file) === text);
      return launches && (await entry.present()) ? 'current' : 'outdated';
    },
    async add() {
      const launchers = launchersOf(computer);
      await entry.add();
      for (const [file, text] of launchers) {
        editText(file, () => text);
        chmodSync(file, 0o755);
      }
    },
    async remove() {
      await entry.remove();
      for (const file of [path, `${path}.cmd`]) rmSync(file, { force: true });
    },
  };
}

/** npm's own command for this copy: a link to the script, or on Windows a shim beside `node_modules`. */
function isThisCopy(command: string, { root }: Computer): boolean {
  const targets = [command, join(dirname(command), 'node_modules', NAME), join(dirname(command), '..', NAME)];
  const ours = [root, join(root, 'cli-shim', 'phone-harness.cjs')];
  return targets.some((target) => existsSync(target) && ours.includes(realpathSync(target)));
}

/**
 * A warning when another `phone-harness` runs in place of ours. An app opened from the Dock has a bare PATH, so the
 * usual folders are searched too. Asking a login shell would run the owner's profile with the app's permissions.
 */
export async function shadowWarning(computer: Computer): Promise<string | undefined> {
  const usual = [join(computer.home, '.local', 'bin'), '/opt/homebrew/bin', '/usr/local/bin'];
  // A copy of Windows' environment keeps the spelling `Path`.
  const path = [computer.env.PATH ?? computer.env.Path ?? '', ...usual].filter(Boolean).join(delimiter);
  const found = (await which(NAME, { path, all: true, nothrow: true })) ?? [];
  const isLauncher = (command: string) => dirname(command) === folderOf(computer);
  const [first] = found;
  if (!first || isLauncher(first) || isThisCopy(first, computer)) return undefined;
  const next =
    'If it is the Python tool, `uv tool uninstall phone-harness` or `pip uninstall phone-harness` removes it.';
  return found.some(isLauncher)
    ? `Another phone-harness, ${first}, comes first on your PATH and runs in place of this one. ${next}`
    : `Another phone-harness, ${first}, runs in place of this one in any terminal or agent opened before you connected. ${next}`;
}
