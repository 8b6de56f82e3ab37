import { inertLine } from '../../common/inert.ts';
import type { Account } from './shapes.ts';

export const money = (cents = 0) => `$${(cents / 100).toFixed(2)}`;

export const length = (seconds: number) => (seconds % 60 ? `${seconds} s` : `${seconds / 60} min`);

/** Times from the service are Unix seconds. */
export function left(expiresAt: number | undefined): string {
  if (!expiresAt) return '?';
  const seconds = expiresAt - Date.now() / 1000;
  if (seconds <= 0) return 'expired';
  return seconds < 120 ? `${Math.floor(seconds)}s` : `${Math.ceil(seconds / 60)} min`;
}

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

export function ago(time: number | undefined): string {
  if (!time) return 'never';
  const seconds = Date.now() / 1000 - time;
  const unit = UNITS.find(([, size]) => seconds >= size);
  return unit ? new Intl.RelativeTimeFormat('en').format(-Math.floor(seconds / unit[1]), unit[0]) : 'just now';
}

export const nameOf = (account: Account) => inertLine(account.email ?? account.uid ?? 'an unnamed account');

export function credit({ balance_cents = 0, price_cents_per_minute: price }: Account): string {
  return money(balance_cents) + (price ? ` (about ${Math.floor(balance_cents / price)} min)` : '');
}

export function savedPhone(profile: Account['profile']): string {
  if (profile?.state === 'stored') return `stored, saved ${ago(profile.saved_at)}`;
  if (profile?.state === 'running') return `running in session ${profile.session}`;
  return profile?.state === 'saving' ? 'saving (a session just ended)' : 'empty until it is first started';
}

/** Columns as wide as their cells. */
export function table(rows: (string | number | null | undefined)[][]): string {
  const cells = rows.map((row) => row.map((cell) => inertLine(String(cell ?? '-'))));
  const width = (column: number) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 1);
  const widths = (cells[0] ?? []).map((_, column) => width(column));
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' ');
  return cells.map((row) => line(row).trimEnd()).join('\n');
}
