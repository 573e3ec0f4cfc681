#!/usr/bin/env bash
# Runs the suites of every engine whose names match $COMPAT_ONLY, and fails if one fails.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/compat/lib.sh

for engine in tests/compat/engines/*.sh; do
  # shellcheck source=/dev/null
  source "$engine"
done

((${#passed[@]} + ${#failed[@]} > 0)) || fail "no suite matches '$only'; there are: ${skipped[*]}"
((${#failed[@]} == 0)) || fail "failed: ${failed[*]}"
echo "compat: ${#passed[@]} passed"
