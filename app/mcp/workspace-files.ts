import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { HarnessError } from '../common/errors.ts';
import type { Paths } from '../common/services.ts';
import { localFiles } from '../wire/local-files.ts';
import type { Door } from './backend.ts';

// Only the native form spells out Windows' short names, under which `.env` is also `ENV~1`.
const realStart = (path: string): string => (existsSync(path) ? realpathSync.native(path) : realStart(dirname(path)));

/** Files for a remote client: inside the workspace, links resolved, never hidden ones, and never saved as a program. */
export function workspaceFiles(workspace: string, own: Paths): Door['files'] {
  const files = localFiles(workspace, own);
  function inside(path: string): string {
    mkdirSync(workspace, { recursive: true });
    const target = resolve(workspace, path);
    const ways = [relative(workspace, target), relative(realStart(workspace), realStart(target))];
    if (ways.every((way) => !isAbsolute(way) && !way.split(sep).some((part) => part.startsWith('.')))) return target;
    throw new HarnessError(
      'BadArgument',
      'Over HTTP, files must be inside the workspace and not hidden. Give a relative path, such as shots/home.png.',
    );
  }
  return {
    async saveFile({ path, name, bytes }) {
      const target = inside(path || join('screenshots', `${randomUUID()}${extname(name)}`));
      if (extname(target) !== extname(name) || /\.(py|[jt]s)$/i.test(target)) {
        throw new HarnessError(
          'BadArgument',
          `Over HTTP, this file's name must end in ${extname(name)}, and cannot be a script.`,
        );
      }
      return files.saveFile({ path: target, name, bytes });
    },
    readFile: async (path) => files.readFile(inside(path)),
  };
}
