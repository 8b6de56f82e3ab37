import { readFile } from 'node:fs/promises';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { readManifest } from '../calls/manifest.ts';
import { toErrorRecord } from '../common/errors.ts';
import { packageFile } from '../common/package-files.ts';
import { version } from '../common/version.ts';
import type { Door } from './backend.ts';
import { errorContent, resultContent } from './content.ts';
import { execTool } from './exec.ts';
import { instructions, prompts, resources } from './library.ts';
import { Line } from './line.ts';
import { toolOf } from './tool-list.ts';

const PROGRESS_EVERY_MS = 5000;

/** An MCP server for one client. Its tools are the catalogue's. */
export function createMcpServer(door: Door): Server {
  const calls = readManifest().filter((call) => call.mcp);
  const tools = [...calls.map(toolOf), execTool];
  const server = new Server(
    { name: 'phone-harness', version },
    { capabilities: { tools: {}, resources: {}, prompts: {} }, instructions },
  );
  const line = new Line(door, () => server.getClientVersion()?.name || 'An MCP client');
  server.onclose = () => line.close();

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const call = calls.find(({ mcp }) => mcp?.tool === params.name);
    if (!call && params.name !== execTool.name)
      throw new McpError(ErrorCode.InvalidParams, `There is no tool ${JSON.stringify(params.name)}.`);
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    let message = 'Working';
    // A client resets its timeout on progress, so it goes on for as long as a prompt or a queue holds the call.
    const report = (text = message) => {
      message = text;
      if (progressToken === undefined) return;
      sendNotification({
        method: 'notifications/progress',
        params: { progressToken, progress: ++progress, message },
      }).catch(() => {});
    };
    const timer = setInterval(report, PROGRESS_EVERY_MS);
    try {
      if (call) return resultContent(await line.call(call.name, params.arguments ?? {}, signal, report));
      const result = await line.exec(params.arguments, signal, report);
      return { ...resultContent(result), isError: !result.success };
    } catch (error) {
      return errorContent(signal.aborted ? new DOMException('Cancelled', 'AbortError') : error);
    } finally {
      clearInterval(timer);
    }
  });

  server.setRequestHandler(ListResourcesRequestSchema, () => ({
    resources: resources.map(({ uri, name, mimeType }) => ({ uri, name, mimeType })),
  }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }, { signal }) => {
    const resource = resources.find((candidate) => candidate.uri === uri);
    if (!resource) throw new McpError(ErrorCode.InvalidParams, `There is no resource ${JSON.stringify(uri)}.`);
    const { call, text = JSON.stringify, mimeType } = resource;
    try {
      if (!call)
        return { contents: [{ uri, mimeType, text: await readFile(packageFile('assets', 'skill.md'), 'utf8') }] };
      const result = (await line.call(call, {}, signal, () => {})) as Record<string, unknown>;
      return { contents: [{ uri, mimeType, text: text(result) }] };
    } catch (error) {
      throw new McpError(ErrorCode.InternalError, toErrorRecord(error).message);
    }
  });

  server.setRequestHandler(ListPromptsRequestSchema, () => ({
    prompts: prompts.map(({ text: _text, ...prompt }) => prompt),
  }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params: { name, arguments: args = {} } }) => {
    const prompt = prompts.find((candidate) => candidate.name === name);
    if (!prompt) throw new McpError(ErrorCode.InvalidParams, `There is no prompt ${JSON.stringify(name)}.`);
    const missing = prompt.arguments?.find((argument) => !args[argument.name]);
    if (missing) throw new McpError(ErrorCode.InvalidParams, `${name} needs ${missing.name}.`);
    return {
      description: prompt.description,
      messages: [{ role: 'user', content: { type: 'text', text: prompt.text(args) } }],
    };
  });
  return server;
}
