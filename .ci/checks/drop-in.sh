#!/usr/bin/env bash
# Runs the same scripts through the Python phone-harness and through this one, and compares what happens.
set -euo pipefail
cd "$(dirname "$0")/../.."
npx tsx test/drop-in/compare.ts
