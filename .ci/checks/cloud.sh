#!/usr/bin/env bash
# The Python phone-harness defines the cloud's wire format: it and our client must send a stand-in the same requests.
set -euo pipefail
cd "$(dirname "$0")/../.."

peer=.cache/cloud-peer
[ -x "$peer/bin/phone-harness" ] || {
  python3 -m venv "$peer"
  "$peer/bin/pip" install --quiet --disable-pip-version-check phone-harness==0.3.2
}
[ -d dist ] || node tools/build.mjs
node_modules/.bin/tsx test/cloud/parity.ts "$PWD/$peer/bin/phone-harness"
