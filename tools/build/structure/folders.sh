#!/bin/sh
# Checks that folders are small, and that includes run one way between them.
# Usage: folders.sh FILE..., with every .c, .h and .def file.
set -eu
status=0

# tests/kit/carts is data: each file there is a whole cart, which one row of a test packs and plays.
printf '%s\n' "$@" | sed -n 's,/[^/]*\.c$,,p' | grep -vx tests/kit/carts | sort | uniq -c |
    awk '$1 > 20 { print $2 " has " $1 " .c files, and 20 is the most"; failed = 1 } END { exit failed }' >&2 ||
    status=1

pairs=$(awk -f "$(dirname "$0")/includes.awk" "$@") || status=1

# tsort names the folders of each circle that it meets.
if ! circles=$(echo "$pairs" | cut -d ' ' -f 1,2 | LC_ALL=C tsort 2>&1 > /dev/null); then
    echo "These includes are between folders that form a circle:" >&2
    echo "$pairs" | CIRCLES="$circles " awk '
        BEGIN { names = ENVIRON["CIRCLES"]; gsub(/\n/, " ", names) }
        $1 != $2 && index(names, " " $1 " ") && index(names, " " $2 " ") { print $3, $4, $5 }' >&2
    status=1
fi
exit $status
