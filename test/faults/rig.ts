import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished } from 'vitest';
import { createServices } from '../../app/common/services.ts';
import { approvals } from '../../app/consent/services.ts';
import { pathsFor } from '../../app/store/paths.ts';
import { askHost, quitHost } from '../../app/wire/dial.ts';
import { bin, runCli, sandboxEnv } from '../support/host.ts';

export const eventually = (read) => expect.poll(read, { timeout: 40_000, interval: 10 });

/** A home whose host is a process of its own, with the owner's approval of each address in `approved`. */
export function realHome(overrides = {}, approved = {}) {
  const { home, env, remove } = sandboxEnv(overrides);
  const paths = pathsFor(env);
  for (const [key, value] of Object.entries(approved)) createServices({ paths }).use(approvals).remember(key, value);
  onTestFinished(() => quitHost(paths).then(remove));
  return {
    home,
    env,
    paths,
    cli: (line, options = {}) => runCli({ ...env, ...options.env }, line.split(' ').filter(Boolean), options),
    script: (source) => runCli(env, [], { stdin: `//\n${source}` }),
    /** Takes the place of any running host. `limit` is a shell command, such as a ulimit. */
    async serve(limit = ':') {
      await quitHost(paths);
      const child = spawn('sh', ['-c', `${limit}; exec "$0" "$1" serve`, process.execPath, bin], { env });
      child.stderr.resume();
      await once(child.stdout, 'data');
      return child;
    },
    async killHost() {
      process.kill((await askHost(paths, 'status')).pid, 'SIGKILL');
      await eventually(() => askHost(paths, 'status')).toBeUndefined();
    },
  };
}

/** A client of `phone-harness mcp`, as a function that calls one tool. */
export async function mcpTools(env) {
  const client = new Client({ name: 'Test client', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp'], env }));
  onTestFinished(() => client.close());
  return async (name, args = {}) => {
    const { content } = await client.callTool({ name: `phone_${name}`, arguments: args });
    return JSON.parse(content[0].text);
  };
}

export function cloudApprovals({ env }) {
  const keyOf = (name) => `cloud.${name.replace('PHONE_HARNESS_CLOUD_', '').toLowerCase()}`;
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [keyOf(name), value]));
}
