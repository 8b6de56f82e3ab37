import { type Command, InvalidArgumentError, Option } from 'commander';
import { alternativesOf, type CallManifest, type JsonSchema } from '../app/calls/manifest.ts';
import { inert } from '../app/common/inert.ts';
import { openClient } from './client.ts';
import { interruptible, terminalIo } from './terminal.ts';

const kebab = (name: string) => name.replaceAll('_', '-');
const typesOf = (schema: JsonSchema) => alternativesOf(schema).flatMap(({ type }) => type ?? []);

export function parseNumber(text: string): number {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a number.');
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('It must be JSON.');
  }
}

/** Turns a word into what the schema wants. A list gathers one word after another. */
function parserOf(schema: JsonSchema): (text: string, earlier: unknown) => unknown {
  const types = typesOf(schema);
  if (schema.items) {
    const item = parserOf(schema.items);
    return (text, earlier) => [...((earlier as unknown[] | undefined) ?? []), item(text, undefined)];
  }
  if (types.includes('object')) return parseJson;
  return !types.includes('string') && (types.includes('number') || types.includes('integer'))
    ? parseNumber
    : (text) => text;
}

function helpOf({ description = '', enum: choices, default: fallback }: JsonSchema): string {
  const shown = fallback !== undefined && typeof fallback !== 'boolean' && String(fallback);
  return [description, choices && `(${choices.join(', ')})`, shown && `[default: ${shown}]`].filter(Boolean).join(' ');
}

function optionOf(name: string, schema: JsonSchema, spelling: string | undefined): Option {
  if (typesOf(schema).includes('boolean'))
    return new Option(spelling ?? `--${schema.default ? 'no-' : ''}${kebab(name)}`, helpOf(schema));
  const flags = spelling ?? `--${kebab(name)}`;
  return new Option(flags.includes('<') ? flags : `${flags} <value>`, helpOf(schema)).argParser(parserOf(schema));
}

function runCall(name: string, args: Record<string, unknown>, json: boolean): Promise<number> {
  return interruptible(async (signal) => {
    const io = terminalIo();
    // With --json, standard output holds the result and nothing else.
    const print = json ? () => {} : io.print;
    const client = await openClient({ env: process.env, via: 'cli', io: { ...io, print } });
    try {
      const { result, text, exitCode } = await client.request('command', { name, args }, signal);
      const output = json ? JSON.stringify(result ?? null, null, 2) : inert(text).trimEnd();
      if (output) process.stdout.write(`${output}\n`);
      return exitCode;
    } finally {
      client.close();
    }
  });
}

/** Adds a command for each call that declares one. */
export function addCatalogueCommands(program: Command, calls: CallManifest[], finish: (code: number) => void): void {
  for (const { name, description, args, cli } of calls) {
    if (!cli) continue;
    let command = program;
    for (const word of cli.verb.split(' '))
      command = command.commands.find((known) => known.name() === word) ?? command.command(word);
    // A group that is no command itself is described by what it holds.
    const { parent } = command;
    if (parent && !calls.some((call) => call.cli?.verb === parent.name()) && parent !== program) {
      parent.description(`See \`${parent.name()} --help\`: ${parent.commands.map((sub) => sub.name()).join(', ')}.`);
    }
    const { properties = {}, required = [] } = args;
    const { positional = [], flags = {} } = cli;
    for (const key of positional) {
      const schema = properties[key] ?? {};
      const label = `${kebab(key)}${schema.items ? '...' : ''}`;
      command.argument(required.includes(key) ? `<${label}>` : `[${label}]`, helpOf(schema), parserOf(schema));
    }
    const options = Object.entries(properties)
      .filter(([key]) => !positional.includes(key))
      .map(([key, schema]) => ({
        key,
        option: optionOf(key, schema, flags[key]).makeOptionMandatory(required.includes(key)),
      }));
    for (const { option } of options) command.addOption(option);
    command.description(description).option('--json', 'print the result as JSON');
    command.action(async () => {
      const given = command.optsWithGlobals();
      const values = [
        ...positional.map((key, index) => [key, command.processedArgs[index]]),
        ...options.map(({ key, option }) => [key, given[option.attributeName()]]),
      ];
      finish(await runCall(name, Object.fromEntries(values), Boolean(given.json)));
    });
  }
}
