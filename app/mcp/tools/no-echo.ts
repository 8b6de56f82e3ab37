import { fold } from '../../screen/match.ts';

const MARK = '<typed>';
/** Text shorter than this is hidden only where it is a whole label; it would otherwise match half the screen. */
const MIN_PART_CHARS = 4;

/** An observation with every label that shows `typed`, whole or cut short, replaced by a mark. */
export function withoutEcho(observation: string, typed: string): string {
  const parts = [typed, ...typed.split('\n')].map((part) => fold(part).trim()).filter(Boolean);
  const shows = (label: string) => {
    const seen = fold(label.replace(/\\(.)/g, '$1')).trim();
    const start = seen.split(/…|\.\.\./)[0]?.trim() ?? '';
    const endsWithStartOf = (part: string) => start !== seen && start.includes(part.slice(0, 12));
    return parts.some(
      (part) => seen === part || (part.length >= MIN_PART_CHARS && (seen.includes(part) || endsWithStartOf(part))),
    );
  };
  return observation.replace(/"((?:[^"\\\n]|\\.)*)"/g, (whole, label: string) => (shows(label) ? MARK : whole));
}
