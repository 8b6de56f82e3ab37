#!/usr/bin/env node
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const built = join(__dirname, '..', 'dist', 'cli.cjs');
if (existsSync(built)) require(built);
else {
  console.error(`phone-harness is not built yet. Run \`npm install\` in ${join(__dirname, '..')}.`);
  process.exitCode = 1;
}
