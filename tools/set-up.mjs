// What `npm start` and `npm test` need first: the locked packages, and a build no older than its sources.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

// Electron's installer needs to require a module, which Node 21 and the first releases of 22 cannot do either.
if (!process.features.require_module) {
  console.error(`Phone Harness needs Node 20.19, 22.12 or newer, and this is ${process.version}. Upgrade Node.`);
  process.exit(1);
}

const root = join(import.meta.dirname, '..');
const SOURCES = ['app', 'cli-shim', 'native', 'renderer', 'tools'];

/** @param {string[]} parts */
const changedAt = (...parts) => statSync(join(root, ...parts), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @param {string} folder */
const newestIn = (folder) =>
  Math.max(...readdirSync(join(root, folder), { recursive: true }).map((file) => changedAt(folder, String(file))));

try {
  if (changedAt('node_modules', '.package-lock.json') < changedAt('package-lock.json')) {
    console.log('Installing packages…');
    execSync('npm ci --include=dev --no-audit --no-fund --loglevel=error', { cwd: root, stdio: 'inherit' });
  }
  if (changedAt('dist', 'catalogue.json') < Math.max(changedAt('package.json'), ...SOURCES.map(newestIn)))
    await import('./build.mjs');
} catch {
  console.error('Set-up failed for the reason above. Mend that, then run the command again.');
  process.exit(1);
}
