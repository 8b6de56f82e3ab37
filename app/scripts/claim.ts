const LEADING_LINES = 20;

/** The `task:` and `step:` lines of a script's leading comments, in either language. */
export function claimOf(source: string): { task: string; step: string } {
  const claim = { task: '', step: '' };
  for (const line of source.split('\n', LEADING_LINES)) {
    const text = line.trim();
    if (text && !/^(#|\/\/)/.test(text)) break;
    const [, key, value = ''] = /^(?:#|\/\/)+\s*(task|step)\s*:(.*)$/is.exec(text) ?? [];
    if (key) claim[key.toLowerCase() as keyof typeof claim] ||= value.trim();
  }
  return claim;
}
