import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) || dirname(folder) === folder ? folder : findRoot(dirname(folder));
}

/** The installed package's folder, whether this code runs from source or from `dist`. */
export const packageRoot = findRoot(import.meta.dirname);

/** A file shipped with the package, such as `packageFile('assets', 'skill.md')`. */
export function packageFile(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

/** The built form of a `NAME.worker.ts` or `NAME.child.ts` source file, as in `builtEntry('ocr.worker')`. */
export function builtEntry(name: string): string {
  return packageFile('dist', `${name}.js`);
}
