import { createHash } from 'node:crypto';

/** A third of the screens, each with all its cases, is never used for tuning. `screen` is a name with no extension. */
export function isHeldOut(screen: string): boolean {
  return createHash('sha256').update(screen).digest().readUInt32BE(0) % 3 === 0;
}
