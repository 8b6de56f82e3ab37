import { inertLine } from '../../common/inert.ts';

const MARK = '<typed>';
/** Text shorter than this is hidden only where it is a whole label; it would otherwise match half the screen. */
const MIN_PART_CHARS = 4;
/** A label that is cut short shows at least this much of what it starts with. */
const CUT_CHARS = 12;

/** An observation with `typed`, whole or cut short, replaced by a mark in each label that shows it. */
export function withoutEcho(observation: string, typed: string): string {
  const parts = [typed, ...typed.split('\n')].map((part) => inertLine(part, part.length + 1)).filter(Boolean);
  function hide(label: string, part: string): string {
    if (label === part) return MARK;
    if (part.length < MIN_PART_CHARS) return label;
    const cutAt = label.endsWith('…') && !label.includes(part) ? label.indexOf(part.slice(0, CUT_CHARS)) : -1;
    return cutAt < 0 ? label.replaceAll(part, MARK) : label.slice(0, cutAt) + MARK;
  }
  return observation.replace(/"(?:[^"\\\n]|\\.)*"/g, (quoted) =>
    JSON.stringify(parts.reduce(hide, JSON.parse(quoted))),
  );
}
