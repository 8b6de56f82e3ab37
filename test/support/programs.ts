import { describe } from 'vitest';
import which from 'which';

const DEBIAN_PACKAGES = { Xvfb: 'xvfb', cc: 'gcc', script: 'bsdutils' };

/** A suite that needs system programs. Without one it is skipped, naming the package; under CI it fails instead. */
export function describeWith(programs, name, suite) {
  const missing = programs.filter((program) => !which.sync(program, { nothrow: true }));
  const needs = `needs the Debian package ${missing.map((program) => DEBIAN_PACKAGES[program] ?? program).join(' and ')}`;
  if (missing.length === 0) describe(name, suite);
  else if (process.env.PHONE_HARNESS_SKIP_NOTHING) throw new Error(`${name} ${needs}`);
  else describe.skip(`${name} (${needs})`, suite);
}
