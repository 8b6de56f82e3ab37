import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { alternativesOf, type CallManifest, type JsonSchema } from '../calls/manifest.ts';

/** Only what helps a model to call the tool. The list is in every request that it makes; the host checks the rest. */
function brief(schema: JsonSchema): JsonSchema {
  const [main = schema] = alternativesOf(schema).filter(({ type }) => type !== 'null');
  const { type, enum: choices, items, properties, required } = main;
  const plain = schema.default === null || schema.default === false || Array.isArray(schema.default);
  return {
    type,
    enum: choices,
    description: schema.description,
    default: plain ? undefined : schema.default,
    items: items && brief(items),
    properties:
      properties && Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, brief(field)])),
    required,
  };
}

export function toolOf({ mcp, description, args, effect }: CallManifest): Tool {
  const readOnly = effect === 'read' && !mcp?.writes;
  return {
    name: mcp?.tool ?? '',
    description,
    inputSchema: brief(args) as Tool['inputSchema'],
    annotations: readOnly ? { readOnlyHint: true } : { destructiveHint: effect === 'act' },
  };
}
