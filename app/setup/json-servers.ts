import { createScanner, getNodeValue, type Node, type ParseError, parseTree } from 'jsonc-parser';
import type { ServerList } from './server-list.ts';
import { lineEndOf } from './text-file.ts';

const KEY = 'mcpServers';

function rootOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) throw new Error(`its JSON is damaged at line ${text.slice(0, errors[0].offset).split('\n').length}`);
  if (root && root.type !== 'object') throw new Error('it does not hold a JSON object');
  return root;
}

/** The object under `key`. Its `parent` is the whole property. */
function objectAt(object: Node | undefined, key: string): Node | undefined {
  const found = object?.children?.filter((property) => property.children?.[0]?.value === key) ?? [];
  if (found.length > 1) throw new Error(`it has "${key}" twice`);
  const value = found[0]?.children?.[1];
  if (value && value.type !== 'object') throw new Error(`its "${key}" is not an object`);
  return value;
}

const splice = (text: string, from: number, to: number, insert = '') => text.slice(0, from) + insert + text.slice(to);
const endOf = (node: Node) => node.offset + node.length;

/** A line break and the file's own indentation, `depth` levels in. */
function layoutOf(text: string, depth: number) {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const newline = lineEndOf(text) + indent.repeat(depth);
  return { newline, print: (value: unknown) => JSON.stringify(value, null, indent).replaceAll('\n', newline) };
}

// jsonc-parser's own `modify` reformats the neighbouring lines, and drops their comments on removal.
function insertFirst(text: string, object: Node, depth: number, key: string, value: unknown): string {
  const { newline, print } = layoutOf(text, depth);
  const closing = object.length === 2 ? layoutOf(text, depth - 1).newline : '';
  const property = `${newline}${JSON.stringify(key)}: ${print(value)}${object.children?.length ? ',' : closing}`;
  return splice(text, object.offset + 1, object.offset + 1, property);
}

function withoutCommaAfter(text: string, node: Node): string {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  const at = scanner.getTokenOffset();
  return text[at] === ',' ? splice(text, at, at + 1) : text;
}

function remove(text: string, object: Node, property: Node): string {
  const previous = object.children?.[object.children.indexOf(property) - 1];
  const before = text.slice(0, property.offset).trimEnd();
  // The line break that ends a `//` comment has to stay.
  const from = /\/\/[^\n]*$/.test(before.slice(before.lastIndexOf('\n') + 1)) ? property.offset : before.length;
  const cut = withoutCommaAfter(text, property);
  const rest = splice(cut, from, endOf(property));
  if (previous) return cut === text ? withoutCommaAfter(rest, previous) : rest;
  return rest.slice(0, object.offset) + rest.slice(object.offset).replace(/^\{\s*\}/, '{}');
}

/** `mcpServers` in a JSON file, which may have comments. */
export const jsonServers: ServerList = {
  get(text, name) {
    const entry = objectAt(objectAt(rootOf(text), KEY), name);
    return entry && structuredClone(getNodeValue(entry));
  },
  set(text, name, entry) {
    const root = rootOf(text);
    const servers = objectAt(root, KEY);
    const old = objectAt(servers, name);
    if (!entry) return servers && old?.parent ? remove(text, servers, old.parent) : text;
    if (old) return splice(text, old.offset, endOf(old), layoutOf(text, 2).print(entry));
    if (servers) return insertFirst(text, servers, 2, name, entry);
    if (root) return insertFirst(text, root, 1, KEY, { [name]: entry });
    const { newline, print } = layoutOf(text, 0);
    return `${text.trim() ? text + newline : ''}${print({ [KEY]: { [name]: entry } })}${newline}`;
  },
};
