#!/bin/sh
# Runs test programs side by side, and adds up their results. Usage: run.sh PROGRAM...
set -u
for program in "$@"; do
    echo "0 1 0" > "$program.tally" # Stands if the program itself dies.
    "$program" "$program.tally" > "$program.log" 2>&1 &
done
wait
for program in "$@"; do
    cat "$program.log"
done
for program in "$@"; do
    cat "$program.tally"
done | awk '{ passed += $1; failed += $2; skipped += $3 }
    END {
        if (skipped) printf "%d skipped\n", skipped
        printf "%d passed, %d failed\n", passed, failed
        exit failed > 0 || passed == 0
    }'
