import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { HarnessError, isError } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import { commandLink, shadowWarning } from './command-link.ts';
import type { Computer } from './computer.ts';
import { jsonServers } from './json-servers.ts';
import type { Link } from './link.ts';
import { mcpLink } from './mcp-link.ts';
import { skillLink } from './skill-link.ts';
import { tomlServers } from './toml-servers.ts';

/** One row of "Connect your agent". */
export interface Connection {
  id: string;
  name: string;
  /** What connecting adds. */
  kind: 'command' | 'skill' | 'mcp';
  /** The agent has been used on this computer. Always true of the command. */
  installed: boolean;
  connected: boolean;
  /** Connected by another copy or version. Connecting again mends it. */
  outdated: boolean;
  /** The file that connecting changes. */
  path: string;
  /** What connecting will do, or the next step once it is done. */
  detail: string;
  /** A damaged file, or another `phone-harness` that shadows ours. */
  warning?: string;
}

interface Target extends Pick<Connection, 'id' | 'name' | 'kind' | 'installed'> {
  link: Link;
}

function claudeDesktopFolder({ platform, env, home }: Computer): string {
  if (platform === 'darwin') return join(home, 'Library', 'Application Support', 'Claude');
  if (platform !== 'win32') return join(env.XDG_CONFIG_HOME || join(home, '.config'), 'Claude');
  // The MSIX build reads a private copy of AppData: https://github.com/anthropics/claude-code/issues/26073
  const packages = join(env.LOCALAPPDATA || join(home, 'AppData', 'Local'), 'Packages');
  const packaged = (existsSync(packages) ? readdirSync(packages) : [])
    .filter((name) => name.startsWith('Claude_'))
    .map((name) => join(packages, name, 'LocalCache', 'Roaming', 'Claude'));
  return packaged.find(existsSync) ?? join(env.APPDATA || join(home, 'AppData', 'Roaming'), 'Claude');
}

function targetsOf(computer: Computer): Target[] {
  const { env, home } = computer;
  const claude = env.CLAUDE_CONFIG_DIR || join(home, '.claude');
  const mcp = (id: string, name: string, folder: string, file: string): Target => {
    const link = mcpLink(computer, join(folder, file), file.endsWith('.toml') ? tomlServers : jsonServers);
    return { id, name, kind: 'mcp', installed: existsSync(folder), link };
  };
  return [
    { id: 'command', name: 'Terminal command', kind: 'command', installed: true, link: commandLink(computer) },
    {
      id: 'claude-code',
      name: 'Claude Code',
      kind: 'skill',
      installed: existsSync(claude),
      link: skillLink(computer, claude),
    },
    mcp('claude-desktop', 'Claude Desktop', claudeDesktopFolder(computer), 'claude_desktop_config.json'),
    // MCP and not the skill, because Codex's sandbox keeps a shell command from reaching the host's socket.
    mcp('codex', 'Codex', env.CODEX_HOME || join(home, '.codex'), 'config.toml'),
    mcp('cursor', 'Cursor', join(home, '.cursor'), 'mcp.json'),
  ];
}

const OFFERS = {
  command: 'Puts phone-harness on your PATH, for any other agent and for you.',
  skill: 'Adds the Phone Harness skill, and the terminal command that it uses.',
  mcp: 'Adds Phone Harness to its MCP servers.',
};

async function describe(computer: Computer, { link, ...target }: Target): Promise<Connection> {
  const row = { ...target, path: link.path, connected: false, outdated: false, detail: OFFERS[target.kind] };
  try {
    const state = await link.state();
    const isCommand = target.kind === 'command';
    const details = {
      absent: row.detail,
      foreign: `${row.detail} Another tool's phone-harness entry is set aside until you undo this.`,
      outdated: 'Set up by another copy or version of Phone Harness. Connect again to bring it up to date.',
      current: isCommand ? 'Open a new terminal to use it.' : `Quit and reopen ${target.name} if it was running.`,
    };
    const warning = isCommand ? await shadowWarning(computer) : undefined;
    return { ...row, connected: state === 'current', outdated: state === 'outdated', detail: details[state], warning };
  } catch (error) {
    if (!isError(error)) throw error;
    return { ...row, warning: error.message };
  }
}

export function listConnections(computer: Computer): Promise<Connection[]> {
  return Promise.all(targetsOf(computer).map((target) => describe(computer, target)));
}

function targetOf(computer: Computer, id: string): Target {
  const targets = targetsOf(computer);
  const target = targets.find((candidate) => candidate.id === id);
  if (target) return target;
  const known = targets.map((candidate) => candidate.id).join(', ');
  throw new HarnessError('BadArgument', `There is no "${inertLine(id, 40)}" to set up. Choose from ${known}.`);
}

export async function connect(computer: Computer, id: string): Promise<void> {
  const { kind, link } = targetOf(computer, id);
  if (kind === 'skill') await commandLink(computer).add();
  await link.add();
}

export async function disconnect(computer: Computer, id: string): Promise<void> {
  await targetOf(computer, id).link.remove();
}
