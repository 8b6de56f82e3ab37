import { type CallManifest, camelCase, type JsonSchema } from '../../app/calls/manifest.ts';
import { errorNames } from '../../app/common/errors.ts';

export function typeOf(schema: JsonSchema): string {
  const named = schema.tsType ?? schema.title;
  if (named) return named;
  const union = schema.anyOf ?? schema.oneOf;
  if (union) return union.map(typeOf).join(' | ');
  if (schema.enum || 'const' in schema)
    return (schema.enum ?? [schema.const]).map((value) => JSON.stringify(value)).join(' | ');
  if (Array.isArray(schema.type)) return schema.type.map((type) => typeOf({ ...schema, type })).join(' | ');
  if (schema.prefixItems)
    return `[${[...schema.prefixItems.map(typeOf), ...(schema.items ? [`...Array<${typeOf(schema.items)}>`] : [])].join(', ')}]`;
  if (schema.type === 'array') return `Array<${typeOf(schema.items ?? {})}>`;
  if (schema.type !== 'object') return schema.type === 'integer' ? 'number' : (schema.type ?? 'any');
  if (!schema.properties)
    return `Record<string, ${typeof schema.additionalProperties === 'object' ? typeOf(schema.additionalProperties) : 'any'}>`;
  return fieldsOf(schema, Object.keys(schema.properties), (name) => name);
}

function fieldsOf(
  { properties = {}, required = [] }: JsonSchema,
  names: string[],
  spell: (name: string) => string,
): string {
  return `{ ${names.map((name) => `${spell(name)}${required.includes(name) ? '' : '?'}: ${typeOf(properties[name] ?? {})}`).join('; ')} }`;
}

/** Each titled schema in the catalogue, as a named type. */
export function namedTypesOf(calls: CallManifest[]): Map<string, string> {
  const types = new Map<string, string>();
  JSON.stringify(calls, (_key, value) => {
    if (typeof value?.title === 'string' && value.type) types.set(value.title, typeOf({ ...value, title: undefined }));
    return value;
  });
  return types;
}

/** One overload with every argument by position, and one for each place where an object can name the rest. */
function overloadsOf({ args, result }: CallManifest): string[] {
  const { properties = {}, required = [] } = args;
  const names = Object.keys(properties);
  const least = names.findLastIndex((name) => required.includes(name)) + 1;
  const param = (name: string, optional: boolean) =>
    `${camelCase(name)}${optional ? '?' : ''}: ${typeOf(properties[name] ?? {})}`;
  const lists = [names.map((name, index) => param(name, index >= least))];
  for (let count = least; count < Math.min(names.length, least + 3); count++) {
    lists.push([
      ...names.slice(0, count).map((name) => param(name, false)),
      `options: ${fieldsOf(args, names.slice(count), camelCase)}`,
    ]);
  }
  return lists.map((list) => `(${list.join(', ')}): Promise<${typeOf(result)}>;`);
}

/** The published types: the Node API's, and the globals of a script. */
export function declarationsOf(calls: CallManifest[]): Record<string, string> {
  const helpers = calls
    .filter((call) => call.helper)
    .flatMap((call) => [call.name, ...call.aliases].map((name) => ({ call, method: camelCase(name) })));
  const names = Object.keys(errorNames);
  const types = [...namedTypesOf(calls)];
  const api = `${types.map(([name, type]) => `export type ${name} = ${type};`).join('\n')}

export interface Helpers {
${helpers.flatMap(({ call, method }) => overloadsOf(call).map((overload) => `  /** ${call.description} */\n  ${method}${overload}`)).join('\n')}
}

export interface Phone extends Helpers {
  readonly name: string;
}

export type ErrorName = ${names.map((name) => `'${name}'`).join(' | ')};

export declare class HarnessError extends Error {
  readonly name: ErrorName;
  readonly data: Record<string, unknown>;
}

export interface OpenOptions {
  /** What the owner sees this program called. */
  name?: string;
  task?: string;
  platform?: string;
  serial?: string;
  session?: string;
  env?: Record<string, string | undefined>;
}

/** Every helper on one phone. \`close\` gives the phone up and lets the program end. */
export declare function openPhone(options?: OpenOptions): Promise<Helpers & { close(): void }>;
`;
  const script = `import type { HarnessError, Helpers } from './node-api.js';

declare global {
${types.map(([name]) => `  type ${name} = import('./node-api.js').${name};`).join('\n')}
${helpers.map(({ method }) => `  var ${method}: Helpers['${method}'];`).join('\n')}
${names.map((name) => `  var ${name}: abstract new () => HarnessError & Record<string, unknown>;`).join('\n')}
  function print(...values: unknown[]): void;
  function exit(code?: number): never;
  interface Console {
    log(...values: unknown[]): void;
    warn(...values: unknown[]): void;
    error(...values: unknown[]): void;
  }
  var console: Console;
  function setTimeout(run: (...args: any[]) => void, ms?: number): number;
  function clearTimeout(id: number): void;
}
`;
  return { 'node-api.d.ts': api, 'script.d.ts': script };
}
