#!/usr/bin/env bash
# The macOS bindings and WebDriverAgent routes, against bindings generated from Apple's headers and the agent's source.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=.cache/iphone

if ! command -v cargo >/dev/null; then
  echo 'Skipped: the generated bindings are Rust crates, and cargo is not installed.'
  exit
fi

rm -rf "$work" && mkdir -p "$work"
(
  cd "$work"
  tar xzf "$(npm pack --silent appium-webdriveragent@16.12.7)"
  cargo init --quiet --vcs none --name headers
  cargo add --quiet core-graphics@0.25 objc2-{app-kit,application-services,core-foundation,core-graphics,foundation,io-kit,vision}@=0.3.2
  cargo vendor --quiet crates >/dev/null
)
npx tsx test/iphone/check-sources.ts "$work/crates" "$work/package"
