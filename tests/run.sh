#!/bin/sh
# Runs test programs, and adds up their results. Usage: run.sh CORES PROGRAM...
# PROGRAM.results is left with each test's verdict and time: `sort -k2 -n` puts the slowest last.
set -u
cores=$1
shift

for program in "$@"; do
    : > "$program.results"
    # Two at a time for each core, since many tests wait for a game to play.
    "$program" $((2 * cores)) "$program.results"
    status=$?
    if [ $status -gt 1 ]; then
        echo "FAILED $program: it ran no test, or died, with status $status"
        echo "failed 0 0 $program" >> "$program.results"
    fi
done

for program in "$@"; do
    cat "$program.results"
done | awk '{ count[$1]++ }
    END {
        if (count["skipped"]) printf "%d skipped\n", count["skipped"]
        printf "%d passed, %d failed\n", count["passed"], count["failed"]
        exit count["failed"] > 0 || count["passed"] == 0
    }'
