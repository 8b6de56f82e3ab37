// The part of the POSIX shell's grammar that tools send to phones.

/** `quoted` parts are not split into fields. */
export type Part = { text: string } | { variable: string; quoted: boolean } | { script: Script; quoted: boolean };
export type Word = Part[];

export interface Command {
  words: Word[];
  /** A list in parentheses. */
  group?: Script;
  redirects: { operator: string; target: Word }[];
}

/** Pipelines joined by `&&` and `||`. */
export interface Chain {
  links: { operator: string; pipeline: Command[] }[];
  background: boolean;
}

export type Script = Chain[];

export function parseScript(source: string): Script {
  let at = 0;
  const take = (pattern: RegExp) => {
    const sticky = new RegExp(pattern.source, 'y');
    sticky.lastIndex = at;
    const match = sticky.exec(source);
    if (match) at = sticky.lastIndex;
    return match ?? undefined;
  };
  const fail = (what: string): never => {
    throw new SyntaxError(`syntax error: ${what}`);
  };
  const skipBlanks = () => take(/[ \t]*(#.*)?/);

  function enclosed(): Script {
    const inner = script();
    return take(/\)/) ? inner : fail("'(' unmatched");
  }

  function expansion(quoted: boolean): Part | undefined {
    if (take(/\$\(/)) return { script: enclosed(), quoted };
    const ticks = take(/`([^`]*)`/);
    if (ticks) return { script: parseScript(ticks[1]), quoted };
    const name = take(/\$(?:\{(\w+)\}|([A-Za-z_]\w*|[?$!\d]))/);
    return name && { variable: name[1] ?? name[2], quoted };
  }

  function doubleQuoted(): Part[] {
    const parts: Part[] = [{ text: '' }];
    while (!take(/"/)) {
      const plain = () => take(/\\([$`"\\])|([^`])/) ?? fail('no closing quote');
      parts.push(expansion(true) ?? { text: plain().findLast(Boolean) as string });
    }
    return parts;
  }

  function word(): Word | undefined {
    const parts: Part[] = [];
    for (;;) {
      const expanded = expansion(false);
      const literal = expanded ? undefined : take(/'([^']*)'|\\([\s\S])|([^\s'"`;&|()<>$\\]+|\$)/);
      if (expanded) parts.push(expanded);
      else if (literal) parts.push({ text: literal[1] ?? literal[2] ?? literal[3] });
      else if (take(/"/)) parts.push(...doubleQuoted());
      else if (take(/['`]/)) fail('no closing quote');
      else return parts.length > 0 ? parts : undefined;
    }
  }

  function command(): Command {
    take(/\s*/);
    const result: Command = { words: [], redirects: [], group: take(/\(/) && enclosed() };
    for (skipBlanks(); ; skipBlanks()) {
      const operator = take(/(\d?>&|\d?>>?|<)[ \t]*/)?.[1];
      const next = word();
      if (operator) result.redirects.push({ operator, target: next ?? fail('missing file name') });
      else if (next) result.words.push(next);
      else return result.group || result.words.length > 0 ? result : fail(`'${source[at] ?? 'end'}' unexpected`);
    }
  }

  function script(): Script {
    const chains: Script = [];
    while (take(/(\s|#.*)*/) && at < source.length && source[at] !== ')') {
      const links: Chain['links'] = [];
      for (let operator: string | undefined = ';'; operator; operator = take(/&&|\|\|/)?.[0]) {
        const pipeline = [command()];
        while (take(/\|(?!\|)/)) pipeline.push(command());
        links.push({ operator, pipeline });
      }
      if (source[at] === '(') fail("'(' unexpected");
      chains.push({ links, background: take(/[;&]/)?.[0] === '&' });
    }
    return chains;
  }

  const whole = script();
  return at < source.length ? fail("')' unexpected") : whole;
}
