#!/usr/bin/env bash
# Runs one built fuzzer: run.sh TARGET SECONDS. It grows a corpus, and saves any finding, under build/fuzz.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

target=$1
seconds=$2
cases=tests/fuzz/cases/$target
work=build/fuzz/work/$target
mkdir -p "$work/corpus"

# The words of the cases, and the numbers at which limits and types end.
{
  cat "$cases"/* | LC_ALL=C grep -aoE '[A-Za-z][A-Za-z0-9_-]{1,30}' || true
  printf '%s\n' -1 0 255 65536 100000 1000000 1000000000 2147483647 4294967296 1000000000000000 \
    9223372036854775807 -9223372036854775808 1e308 1e-9 nan inf
} | sort -u | sed 's/.*/"&"/' >"$work/dictionary"

# A fuzzer that finds a fault dies without clearing up.
TMPDIR=$(mktemp -d)
export TMPDIR
trap 'rm -rf "$TMPDIR"' EXIT

UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1} "build/fuzz/fuzz_$target" \
  -max_total_time="$seconds" -max_len=4096 -timeout=120 -entropic_scale_per_exec_time=1 \
  -print_final_stats=1 -dict="$work/dictionary" -artifact_prefix="$work/" "$work/corpus" "$cases"
