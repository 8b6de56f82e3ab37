#!/usr/bin/env bash
# Runs the suites that use native packages on the Node that the desktop app bundles, changed to refuse external
# buffers as Electron's V8 memory cage does.
set -euo pipefail
cd "$(dirname "$0")/../.."

place="$PWD/.cache/memory-cage"
runtime="node-linux-$(node -p process.arch)"
version=$(npx tsx -e "import('./tools/package/stage.ts').then((stage) => console.log(stage.NODE_VERSION))")
mkdir -p "$place/bin"
npm install --prefix "$place" --ignore-scripts --no-audit --no-fund --loglevel=error "$runtime@$version"

# A program's own symbols outrank a preloaded library's, so they are renamed. 22 is napi_no_external_buffers_allowed.
perl -0777 -pe 's/\0napi_(?=create_external_(array)?buffer\0)/\0gone_/g' "$place/node_modules/$runtime/bin/node" >"$place/bin/node"
chmod +x "$place/bin/node"
cc -shared -fPIC -o "$place/cage.so" -x c - <<'C'
int napi_create_external_buffer(void) { return 22; }
int napi_create_external_arraybuffer(void) { return 22; }
C

node tools/build.mjs
export PATH="$place/bin:$PATH" LD_PRELOAD="$place/cage.so"
# The cage must be shut: Koffi has no way to view native memory inside it.
node -e "const koffi = require('koffi'); assert.throws(() => koffi.view(koffi.alloc('int', 1), 4), /external buffers/i)"
npx vitest run test/demo/phone test/host/main-job test/mcp/tools test/iphone/macos test/iphone/mirroring-window
