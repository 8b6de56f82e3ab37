#!/usr/bin/env bash
# Runs the main job from npm's tarball and from a git URL, each installed outside the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."

node tools/build.mjs
npx vitest run --config test/desktop/slow.config.ts installed
