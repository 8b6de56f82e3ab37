import { type CallManifest, camelCase } from '../../app/calls/manifest.ts';
import { errorNames } from '../../app/common/errors.ts';
import { platformSetting } from '../../app/phones/phones.ts';
import { namedTypesOf, typeOf } from './declarations.ts';
import { allSettings, calls } from './describe.ts';

const code = (text: string) => (text ? `\`${text}\`` : '');
const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

function argumentsOf({ args: { properties = {}, required = [] } }: CallManifest): string {
  const spell = ([name, schema]: [string, (typeof properties)[string]]) =>
    required.includes(name) ? name : `${name}=${JSON.stringify(schema.default ?? null)}`;
  return Object.entries(properties).map(spell).join(', ');
}

function usageOf({ cli, args: { properties = {}, required = [] } }: CallManifest): string {
  const { verb = '', positional = [], flags = {} } = cli ?? {};
  const optional = (name: string, text: string) => (required.includes(name) ? text : `[${text}]`);
  const flag = (name: string) =>
    flags[name]?.split(', ').at(-1) ??
    `--${properties[name]?.default === true ? 'no-' : ''}${name.replaceAll('_', '-')}`;
  const rest = Object.keys(properties).filter((name) => !positional.includes(name));
  return [
    verb,
    ...positional.map((name) => optional(name, name.toUpperCase())),
    ...rest.map((name) => optional(name, flag(name))),
  ].join(' ');
}

/** The text of docs/reference.md. */
export function reference(): string {
  const helpers = calls.filter((call) => call.helper);
  const defaultOf = (setting: (typeof allSettings)[number]) =>
    setting === platformSetting ? '`"ios"` on a Mac, else `"android"`' : code(JSON.stringify(setting.default));
  return `# Reference

Generated from the catalogue of calls by \`npm run docs\`. [The agent's guide](agents.md) shows how to use them.

## Helpers

These are the Python names. TypeScript has them in camelCase (${code(camelCase('tap_text'))}), async. Arguments with \`=\` are optional.

${table(
  ['Call', 'Gives', 'What it does'],
  helpers.map((call) => [
    `${code(`${call.name}(${argumentsOf(call)})`)}${call.aliases.map((alias) => `, or ${code(alias)}`).join('')}`,
    code(typeOf(call.result).replace(/^void$/, '')),
    call.description,
  ]),
)}

${table(
  ['Type', 'Fields'],
  [...namedTypesOf(calls)].map(([name, type]) => [code(name), code(type)]),
)}

## Commands

Each takes \`--json\` and \`--help\`. \`run\`, \`skill\`, \`serve\`, \`open\`, \`quit\`, \`mcp\`, \`setup\` and \`update\` are in the guide.

${table(
  ['Command', 'What it does'],
  calls.filter((call) => call.cli).map((call) => [code(usageOf(call)), call.description]),
)}

## MCP tools

\`phone_exec\` is in the guide.

${table(
  ['Tool', 'What it does'],
  calls.filter((call) => call.mcp).map((call) => [code(`${call.mcp?.tool}(${argumentsOf(call)})`), call.description]),
)}

## Settings

Set one with \`phone-harness config set KEY VALUE\`, or for one command with \`PHONE_HARNESS_\` and the key in capitals, with
\`_\` for each dot. A guarded value takes effect once the owner has approved it.

${table(
  ['Key', 'Default', 'Guarded', 'Meaning'],
  allSettings.map((setting) => [
    code(setting.key),
    defaultOf(setting),
    setting.guarded ? 'yes' : '',
    setting.description,
  ]),
)}

## Errors

In Python, \`BadArgument\` is \`ValueError\`, \`IndexOutOfRange\` is \`IndexError\` and \`FileNotFound\` is \`FileNotFoundError\`.
The rest derive from \`RuntimeError\`.

${table(
  ['Name', 'Meaning'],
  Object.entries(errorNames).map(([name, meaning]) => [code(name), meaning]),
)}
`;
}
