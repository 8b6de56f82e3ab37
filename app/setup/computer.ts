import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { HarnessError } from '../common/errors.ts';
import { packageRoot } from '../common/package-files.ts';
import type { Paths } from '../common/services.ts';
import { pathsFor } from '../store/paths.ts';

/** The owner's account, and the copy of Phone Harness that is to be connected to it. */
export interface Computer {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  paths: Paths;
  /** This copy's package folder. */
  root: string;
}

export function computerOf(env: NodeJS.ProcessEnv, platform = process.platform, root = packageRoot): Computer {
  const home = (platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
  return { platform, env, home, paths: pathsFor(env), root };
}

/** The plain Node that the desktop package ships beside the app; undefined in any other install. */
export function bundledNode({ root, platform }: Computer): string | undefined {
  const node = join(root, '..', 'runtime', platform === 'win32' ? 'node.exe' : 'node');
  return existsSync(node) ? node : undefined;
}

/** macOS runs an app from its disk image, or from a random folder, until the person moves it. */
export function isTemporaryPlace(path: string): boolean {
  return /\/AppTranslocation\/|^\/Volumes\/Phone Harness[^/]*\//.test(path);
}

/** What runs this copy's CLI, as absolute paths: agents started from the Dock have no useful PATH. */
export function cliOf(computer: Computer): { node: string; script: string } {
  if (isTemporaryPlace(computer.root)) {
    throw new HarnessError('SetupError', 'Move Phone Harness to Applications, open it from there, and try again.');
  }
  // npm's own Node comes before the PATH's, which under fnm is a link that lasts for one terminal.
  const outside = () =>
    computer.env.npm_node_execpath ?? which.sync('node', { path: computer.env.PATH, nothrow: true });
  const node = bundledNode(computer) ?? (process.versions.electron ? outside() : process.execPath);
  if (!node) throw new HarnessError('SetupError', 'Node is not on the PATH. Start Phone Harness with `npm start`.');
  // Homebrew deletes a version's folder when it upgrades, and keeps a link to the current one.
  return {
    node: node.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/'),
    script: join(computer.root, 'cli-shim', 'phone-harness.cjs'),
  };
}
