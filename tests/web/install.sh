#!/usr/bin/env bash
# Installs the npm packages of the named folder, or of this one, unless they are up to date.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")}"

if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
  npm ci --ignore-scripts --no-audit --no-fund >&2
fi
