import fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml, stringify } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { jsonServers } from '../../app/setup/json-servers.ts';
import { tomlServers } from '../../app/setup/toml-servers.ts';

const NAME = 'phone-harness';
const entry = { command: 'C:\\Users\\Zoë "Z"\\node.exe', args: ['cli.cjs', 'mcp'], env: { A: '1' } };
const seeded = { seed: 4, numRuns: 300 };
const word = fc.stringMatching(/^[a-z]{1,6}$/);
const lineEnd = fc.constantFrom('\n', '\r\n');
const server = fc.record({ command: fc.string(), args: fc.array(fc.string(), { maxLength: 2 }) });
const servers = fc.dictionary(word, server, { maxKeys: 3 });

function strictJsonc(text: string) {
  const errors = [];
  const value = parseJsonc(text, errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
  return value;
}

describe('JSON', () => {
  test('the entry follows the indentation and line ends of the file', () => {
    const text = '{\r\n\t// mine\r\n\t"mcpServers": {\r\n\t\t// work\r\n\t\t"a": {"url": "x"}, // last\r\n\t}\r\n}';
    expect(jsonServers.set(text, NAME, { command: 'n' })).toBe(
      '{\r\n\t// mine\r\n\t"mcpServers": {\r\n\t\t"phone-harness": {\r\n\t\t\t"command": "n"\r\n\t\t},\r\n\t\t// work\r\n\t\t"a": {"url": "x"}, // last\r\n\t}\r\n}',
    );
  });

  test.each(['', ' \n', '// nothing yet', '{}', '{"theme":"dark"}'])('%j gains a list', (text) => {
    const changed = jsonServers.set(text, NAME, entry);
    expect(strictJsonc(changed)).toEqual({ ...parseJsonc(text), mcpServers: { [NAME]: entry } });
    expect(strictJsonc(jsonServers.set(changed, NAME, undefined))).toEqual({ ...parseJsonc(text), mcpServers: {} });
  });

  test('adding and removing gives back the same bytes', () => {
    const comment = fc.constantFrom('', ' // a "note", {\n', ' /* , } */');
    fc.assert(
      fc.property(servers, fc.constantFrom('', '  ', '\t'), lineEnd, comment, (mcpServers, indent, eol, note) => {
        const text = JSON.stringify({ first: 1, mcpServers }, null, indent)
          .replace(/"mcpServers": ?\{/, (opening) => opening + note)
          .replaceAll('\n', eol);
        const added = jsonServers.set(text, NAME, entry);
        expect(strictJsonc(added)).toEqual({ first: 1, mcpServers: { ...mcpServers, [NAME]: entry } });
        expect(jsonServers.get(added, NAME)).toEqual(entry);
        expect(jsonServers.set(added, NAME, undefined)).toBe(text);
      }),
      seeded,
    );
  });

  test('the entry comes out wherever the agent has moved it, leaving strict JSON', () => {
    fc.assert(
      fc.property(servers, servers, fc.constantFrom('', '  '), (before, after, indent) => {
        const text = JSON.stringify({ mcpServers: { ...before, [NAME]: entry, ...after } }, null, indent);
        expect(JSON.parse(jsonServers.set(text, NAME, undefined))).toEqual({ mcpServers: { ...before, ...after } });
      }),
      seeded,
    );
  });

  test('comments on either side of a removed entry stay', () => {
    const text = '{"mcpServers": {"a": {}, // one\n "phone-harness": {} /* two */ }}';
    const changed = jsonServers.set(text, NAME, undefined);
    expect(strictJsonc(changed)).toEqual({ mcpServers: { a: {} } });
    expect(changed).toMatch(/one[\s\S]*two/);
  });

  test.each([
    ['{\n"a": 1\n"b": 2}', 'damaged at line 3'],
    ['{"mcpServers": {', 'damaged at line 1'],
    ['[]', 'does not hold a JSON object'],
    ['{"mcpServers": []}', '"mcpServers" is not an object'],
    ['{"mcpServers": {}, "mcpServers": {}}', '"mcpServers" twice'],
  ])('%j is refused', (text, message) => {
    expect(() => jsonServers.set(text, NAME, entry)).toThrow(message);
  });
});

describe('TOML', () => {
  test('adding and removing gives back the same bytes', () => {
    const head = fc.constantFrom('', '# mine\n', 'model = "o"  # why\nbig = 9007199254740993\nday = 2020-01-02\n\n');
    fc.assert(
      fc.property(head, servers, lineEnd, (top, mcp_servers, eol) => {
        const tables = Object.keys(mcp_servers).length ? `${stringify({ mcp_servers })}\n` : '';
        const text = (top + tables).replaceAll('\n', eol);
        const added = tomlServers.set(text, NAME, entry);
        expect(added.startsWith(text)).toBe(true);
        expect(tomlServers.get(added, NAME)).toEqual(entry);
        expect(tomlServers.set(added, NAME, undefined)).toBe(text);
      }),
      seeded,
    );
  });

  test('removal spares the tables and comments around it', () => {
    const ours = '[mcp_servers."phone-harness"]\nargs = [\n  "a",\n]\n[mcp_servers.phone-harness.env]\nA = "1"\n';
    const rest = '\n# the other one\n[mcp_servers.phone-harness-2]\ncommand = "x"\n';
    expect(tomlServers.set(`a = 1\n${ours}${rest}`, NAME, undefined)).toBe(`a = 1\n${rest}`);
  });

  test('a file with no final line break gains a table', () => {
    expect(parseToml(tomlServers.set('a = 1', NAME, entry))).toEqual({ a: 1, mcp_servers: { [NAME]: entry } });
  });

  test.each([
    ['a = 1\nb = ', 'damaged at line 2'],
    ['mcp_servers = { a = { command = "x" } }\n', 'not written as [mcp_servers.NAME] tables'],
    ['note = """\n[mcp_servers.phone-harness]\nkeep = 1\n[x]\n"""\n', 'not written as'],
  ])('%j is refused', (text, message) => {
    expect(() => tomlServers.set(text, NAME, entry)).toThrow(message);
  });
});
