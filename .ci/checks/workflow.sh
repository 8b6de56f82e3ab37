#!/usr/bin/env bash
# Lints the GitHub Actions workflow, and the shell scripts inside it.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools="$PWD/.cache/actionlint"
[ -x "$tools/bin/actionlint" ] || micromamba create -q -y -p "$tools" -c conda-forge actionlint shellcheck
PATH="$tools/bin:$PATH" actionlint .github/workflows/*.yml
