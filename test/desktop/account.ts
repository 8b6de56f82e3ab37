import { chmodSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { computerOf } from '../../app/setup/computer.ts';

/** An empty home folder with an awkward name, and a copy of the package whose CLI prints its arguments. */
export function newAccount({
  platform = 'linux' as NodeJS.Platform,
  env = {},
  install = 'apps/Phone Harness/app',
} = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'ph-')));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  const home = join(top, "Zoë O'Neil $HOME");
  const at = (path: string) => join(home, path);
  function write(path: string, data: string | Buffer, mode = 0o644) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), data);
    chmodSync(at(path), mode);
  }
  write(`${install}/assets/skill.md`, '---\nname: phone-harness\n---\nUse the phone.\n');
  write(`${install}/cli-shim/phone-harness.cjs`, 'console.log(JSON.stringify(process.argv.slice(2)))');
  const variables = { HOME: home, USERPROFILE: home, XDG_STATE_HOME: at('state'), PATH: '/usr/bin:/bin', ...env };
  const computer = computerOf(variables, platform, at(install));
  return { computer, home, at, write, read: (path: string) => readFileSync(at(path), 'utf8') };
}

/** A terminal that records its output. With `answers`, a person sits at it. */
export function newTerminal(answers?: boolean[]) {
  const terminal = {
    out: '',
    err: '',
    asked: [] as string[],
    print: (line: string) => {
      terminal.out += `${line}\n`;
    },
    warn: (line: string) => {
      terminal.err += `${line}\n`;
    },
    confirm: async (question: string) => answers?.[terminal.asked.push(question) - 1] ?? false,
  };
  return terminal;
}
