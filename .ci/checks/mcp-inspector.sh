#!/usr/bin/env bash
# Has the MCP Inspector drive the demo phone over stdio, Streamable HTTP and SSE. The Inspector needs Node 22.
set -euo pipefail
cd "$(dirname "$0")/../.."

mkdir -p .cache/inspector
npm install --prefix .cache/inspector --ignore-scripts --no-audit --no-fund --loglevel=error \
  @modelcontextprotocol/inspector@2.19.0 "node-linux-$(node -p process.arch)@22.24.0"
node tools/build.mjs
npx vitest run --config test/desktop/slow.config.ts inspector
