#!/usr/bin/env bash
# Has electron-builder lay out each system's package, and runs the main job from the Linux one's resources.
set -euo pipefail
cd "$(dirname "$0")/../.."

node tools/build.mjs
npx vitest run --config test/desktop/slow.config.ts packaged
