import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe } from 'vitest';
import { packageRoot } from '../../app/common/package-files.ts';
import { mainJob } from './main-job.ts';

const top = mkdtempSync(join(tmpdir(), 'ph-installed-'));
afterAll(() => rmSync(top, { recursive: true, force: true }));

const run = (cwd: string, program: string, ...args: string[]) => execFileSync(program, args, { cwd, stdio: 'pipe' });

function folder(name: string): string {
  mkdirSync(join(top, name));
  return join(top, name);
}

describe("installed globally from npm pack's tarball", () => {
  const prefix = folder('préfixe global');
  beforeAll(() => {
    const packed = folder('archive créée');
    run(packageRoot, 'npm', 'pack', '--pack-destination', packed);
    run(
      top,
      'npm',
      'install',
      '--global',
      '--prefer-offline',
      '--prefix',
      prefix,
      join(packed, readdirSync(packed)[0]),
    );
  });
  mainJob(() => [join(prefix, 'bin', 'phone-harness')]);
});

describe('installed into a project from a git URL', () => {
  const project = folder('projet été');
  beforeAll(() => {
    const repository = join(top, 'dépôt local.git');
    run(top, 'git', 'init', '--bare', '--initial-branch=main', repository);
    run(repository, 'git', 'fetch', '--update-shallow', packageRoot, 'HEAD:main');
    writeFileSync(join(project, 'package.json'), '{}');
    run(project, 'npm', 'install', '--prefer-offline', `git+${pathToFileURL(repository)}`);
  });
  mainJob(() => [join(project, 'node_modules', '.bin', 'phone-harness')]);
});
