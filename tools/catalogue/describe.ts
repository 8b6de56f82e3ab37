import { z } from 'zod';
import type { CallManifest, JsonSchema } from '../../app/calls/manifest.ts';
import { features } from '../../app/host/features.ts';

function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      if (zodSchema._zod.def.type === 'void') jsonSchema.tsType = 'void';
      if (zodSchema._zod.def.type === 'set') jsonSchema.tsType = 'Set<string>';
    },
  });
  return json as JsonSchema;
}

export const calls: CallManifest[] = features
  .flatMap((feature) => feature.calls ?? [])
  .map(({ name, aliases = [], description, effect, helper, cli, mcp, args, result }) => ({
    name,
    aliases,
    description,
    effect,
    helper: helper ?? true,
    cli: cli && { verb: cli.verb, positional: cli.positional, flags: cli.flags },
    mcp,
    args: jsonSchemaOf(args, 'input'),
    result: jsonSchemaOf(result, 'output'),
  }));

export const allSettings = features.flatMap((feature) => feature.settings ?? []);
