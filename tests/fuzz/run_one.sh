#!/bin/sh
# Runs one fuzzer, and says how it ended. Usage: run_one.sh FOLDER SECONDS TARGET
# The program is in FOLDER too, unless FUZZERS names another.
set -eu
limit=-max_total_time=$2
[ "$2" != 0 ] || limit=-runs=0 # Only the seeds, which is the same every time.
target=$3
files=$1/$target

mkdir -p "$files-corpus"
[ ! -d "tests/fuzz/seeds/$target" ] || cp "tests/fuzz/seeds/$target"/* "$files-corpus"
rm -rf "$files-game"
cp -r tests/fuzz/seeds/beside "$files-game"

if CARTTY_FUZZ_GAME=$files-game "${FUZZERS:-$1}/fuzz-$target" -close_fd_mask=2 "$limit" \
    -timeout=60 -max_len=16384 -artifact_prefix="$files-" "$files-corpus" > "$files.log" 2>&1; then
    echo "$target: $(tail -n 1 "$files.log")"
else
    tail -v -n 40 "$files.log"
    exit 1
fi
