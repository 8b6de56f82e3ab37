import { existsSync, lstatSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Computer } from './computer.ts';
import { type Link, type LinkState, NAME } from './link.ts';
import { about, editText, readText } from './text-file.ts';

const MARK = '<!-- Installed by Phone Harness. `phone-harness setup` replaces this file. -->';

// A link whose target is gone still takes up the name.
const isTaken = (path: string) => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** Our skill in an agent's folder. */
export function skillLink(computer: Computer, agentFolder: string): Link {
  const folder = join(agentFolder, 'skills', NAME);
  const path = join(folder, 'SKILL.md');
  // Outside `skills`, so that the agent does not load both.
  const aside = join(agentFolder, `${NAME}-skill.replaced`);
  const wanted = () => `${readFileSync(join(computer.root, 'assets', 'skill.md'), 'utf8')}\n${MARK}\n`;

  function state(): LinkState {
    if (!isTaken(path) && (existsSync(folder) || !isTaken(folder))) return 'absent';
    const text = readText(path);
    if (!text.includes(MARK)) return 'foreign';
    return text === wanted() ? 'current' : 'outdated';
  }

  return {
    path,
    state,
    add: () =>
      about(path, () => {
        // The whole folder moves, since it may be a link into another tool's checkout.
        if (state() === 'foreign') {
          if (isTaken(aside)) throw new Error(`${aside} is in the way of keeping a copy`);
          renameSync(folder, aside);
        }
        editText(path, wanted);
      }),
    remove: () =>
      about(path, () => {
        if (!readText(path).includes(MARK)) return;
        rmSync(path);
        if (lstatSync(folder).isSymbolicLink() || readdirSync(folder).length > 0) return;
        rmdirSync(folder);
        if (isTaken(aside)) renameSync(aside, folder);
      }),
  };
}
