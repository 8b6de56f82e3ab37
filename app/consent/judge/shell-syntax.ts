import { type Command, parse, type Redirection, type SyntaxNode, type Word } from 'unbash';

/** One program and its arguments. An argument is undefined where the shell works it out as it runs. */
export type Words = (string | undefined)[];

interface ShellLine {
  /** Every command, those of substitutions too, in the order written. */
  commands: Words[];
  /** The line does something that its commands alone do not show: it writes a file, loops, assigns, or does not parse. */
  opaque: boolean;
}

const MAX_CHARS = 20_000;
const FIXED = new Set(['Literal', 'SingleQuoted', 'DoubleQuoted']);
const TRANSPARENT = new Set([
  ...FIXED,
  ...['Script', 'Statement', 'AndOr', 'Pipeline', 'Subshell', 'BraceGroup', 'CompoundList', 'Command', 'Word'],
  ...['Glob', 'SimpleExpansion', 'CommandExpansion', 'Redirect', 'FileDescriptor'],
]);

function isFixed(node: Pick<Word, 'parts'>): boolean {
  return (node.parts ?? []).every((part) => FIXED.has(part.type) && (part.type !== 'DoubleQuoted' || isFixed(part)));
}

function writesNothing(redirect: Redirection): boolean {
  if (redirect.type !== 'Redirect' || !redirect.target || !isFixed(redirect.target)) return false;
  const { operator, target } = redirect;
  return operator === '<' || target.value === '/dev/null' || (operator === '>&' && /^[12]$/.test(target.value));
}

function wordsOf({ name, suffix }: Command): Words {
  const words = [name, ...suffix.filter((item) => item.type === 'Word' || item.type === 'Assignment')];
  return words.map((word) => (word?.type === 'Word' && isFixed(word) ? word.value : undefined));
}

export function readShell(source: string): ShellLine {
  // Shells disagree about control characters, and Android's is not the one that the parser follows.
  const line: ShellLine = { commands: [], opaque: /[^\P{Cc}\t\n]/u.test(source) };
  if (source.length > MAX_CHARS) return { commands: [], opaque: true };
  // The parser fills parts of its tree on demand; serialising it visits them all.
  JSON.stringify(parse(source), (key, value: unknown) => {
    if (key === 'errors' && Array.isArray(value) && value.length > 0) line.opaque = true;
    if (typeof value !== 'object' || value === null || !('type' in value)) return value;
    const node = value as SyntaxNode;
    if (!TRANSPARENT.has(node.type) || (node.type === 'Redirect' && !writesNothing(node))) line.opaque = true;
    if (node.type === 'Command') line.commands.push(wordsOf(node));
    return value;
  });
  return line;
}
