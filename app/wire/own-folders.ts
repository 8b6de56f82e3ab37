import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import type { Paths } from '../common/services.ts';

/** Where a path leads, though its last parts may not exist yet. Only the native form spells out Windows' short names. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

/** Case is ignored, as most desktops' disks ignore it. */
function holds(folder: string, path: string): boolean {
  const way = relative(folder.toLowerCase(), path.toLowerCase());
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

/** People keep a settings file or their flows elsewhere, and link to them. */
function linksIn(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => join(folder, name));
}

/** Whether writing at this absolute path would change the host's settings, flows, log or downloads. */
export function isOwnFile({ config, state, cache }: Paths, path: string): boolean {
  const own = [config, state, cache].flatMap((folder) => [folder, ...linksIn(folder)]).map(realPath);
  const ways = [realPath(path), join(realPath(dirname(path)), basename(path))];
  return own.some((place) => ways.some((way) => holds(place, way)));
}
