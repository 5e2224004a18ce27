#!/usr/bin/env bash
# Plays a game through npm's node-uci, against LEAPER_PROGRAM or else build/leaper.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

"$here/../web/install.sh" "$here"
LEAPER_PROGRAM=${LEAPER_PROGRAM:-$here/../../build/leaper} exec node "$here/node-uci.test.js"
