import { readFileSync } from 'node:fs';
import { packageFile } from '../common/package-files.ts';

export interface JsonSchema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  const?: unknown;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  items?: JsonSchema;
  prefixItems?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  required?: string[];
  /** The name of its published type. */
  title?: string;
  tsType?: string;
}

/** A call as plain data. The build writes these, so that the shims start without loading the host. */
export interface CallManifest {
  name: string;
  aliases: string[];
  description: string;
  effect: 'read' | 'act' | 'manage';
  helper: boolean;
  cli?: { verb: string; positional?: string[]; flags?: Record<string, string> };
  mcp?: { tool: string; writes?: true };
  args: JsonSchema;
  result: JsonSchema;
}

export function readManifest(): CallManifest[] {
  return JSON.parse(readFileSync(packageFile('dist', 'catalogue.json'), 'utf8'));
}

export function camelCase(name: string): string {
  return name.replace(/_([a-z])/g, (_match, letter: string) => letter.toUpperCase());
}

export function alternativesOf(schema: JsonSchema): JsonSchema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];
}

/** What a binding needs to turn positional arguments into named ones. */
export interface Signature {
  name: string;
  /** The name in TypeScript. */
  method: string;
  acts: boolean;
  params: { name: string; option: string; takesObject: boolean }[];
}

export function signaturesOf(calls: CallManifest[]): Signature[] {
  return calls
    .filter((call) => call.helper)
    .flatMap((call) =>
      [call.name, ...call.aliases].map((alias) => ({
        name: call.name,
        method: camelCase(alias),
        acts: call.effect === 'act',
        params: Object.entries(call.args.properties ?? {}).map(([name, schema]) => ({
          name,
          option: camelCase(name),
          takesObject: alternativesOf(schema).some(({ type }) => type === 'object'),
        })),
      })),
    );
}
