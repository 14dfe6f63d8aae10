#!/bin/sh
# Runs test programs in shares, side by side, and adds up their results.
# Usage: run.sh CORES PROGRAM:SHARES...
set -u
cores=$1
shift
results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT

# One more at a time than there are cores, since many tests wait for a game to play.
# shellcheck disable=SC2016
for run in "$@"; do
    for share in $(seq 0 $((${run##*:} - 1))); do
        result=$(mktemp "$results/XXXXXX")
        echo "0 1 0" > "$result.tally" # Stands if the program itself dies.
        printf '%s\0' "${run%:*}" "$result" "$share" "${run##*:}"
    done
done | xargs -0 -n 4 -P $((cores + 1)) sh -c '
    "$0" "$1.tally" "$2" "$3" > "$1" 2>&1
    status=$?
    cat "$1"
    test $status -le 1 || echo "FAILED $0, share $2 of $3: it ended with status $status"'

cat "$results"/*.tally | awk '{ passed += $1; failed += $2; skipped += $3 }
    END {
        if (skipped) printf "%d skipped\n", skipped
        printf "%d passed, %d failed\n", passed, failed
        exit failed > 0 || passed == 0
    }'
