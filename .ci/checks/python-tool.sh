#!/usr/bin/env bash
# Installs the Python phone-harness under .cache and has it drive the adb simulator.
set -euo pipefail
cd "$(dirname "$0")/../.."
npx tsx test/android/python-tool.check.ts
