#!/usr/bin/env bash
# Drives the page in Chromium, against LEAPER_PROGRAM or else build/leaper.
# Arguments go to Node, such as --test-name-pattern=reconnect.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

"$here/install.sh"
LEAPER_PROGRAM=${LEAPER_PROGRAM:-$here/../../build/leaper} exec node "$@" "$here/all.js"
