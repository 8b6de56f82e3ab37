import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { createMcpServer } from '../app/mcp/server.ts';
import { localFiles } from '../app/wire/local-files.ts';
import { EXIT } from '../app/wire/outcome.ts';
import { openClient } from './client.ts';
import { runPython } from './run-python.ts';
import { withoutSecrets, workspaceOf } from './workspace.ts';

/** Serves one MCP client until it closes standard input. The host is reached, or started, at its first call. */
export async function serveMcpOnStdio(): Promise<number> {
  const { env } = process;
  const workspace = workspaceOf(env);
  const server = createMcpServer({
    workspace,
    // A desktop client starts its servers in a folder such as /, so relative paths are taken from the workspace.
    files: localFiles(workspace),
    async open(name, io) {
      const client = await openClient({ env, via: 'mcp', name, io });
      return {
        call: (call, args, signal) => client.request('call', { name: call, args }, signal),
        typescript: (script, signal) => client.request('script', script, signal),
        python(script, { stdout, stderr }, signal) {
          mkdirSync(workspace, { recursive: true });
          const scrubbed = { ...withoutSecrets(env), PH_CLIENT: name, PH_AGENT_WORKSPACE: workspace };
          return runPython(Promise.resolve(client), {
            ...script,
            path: '-',
            env: scrubbed,
            signal,
            capture: { cwd: workspace, stdout, stderr },
          });
        },
        closed: client.closed,
        close: client.close,
      };
    },
  });
  await server.connect(new StdioServerTransport());
  await once(process.stdin, 'end');
  await server.close();
  return EXIT.done;
}
