#!/bin/sh
# Checks the page's JavaScript with TypeScript's compiler: syntax, and names that are unknown,
# unused or declared twice. Usage: check_page.sh build/made/page.js
set -eu

# The page has no type annotations, so what is said of types means nothing.
of_types='error TS(2339|2345|2349|2362):'
# `cartty export` defines the first three. The last two are newer than this compiler.
known="Cannot find name '(CART_ID|BLOCK_BYTES|JOINS|(De)?[cC]ompressionStream)'"

status=0
report=$(tsc --allowJs --checkJs --noEmit --noUnusedLocals --skipLibCheck --target es2022 "$1") || status=$?
if [ $status -gt 2 ] || printf '%s' "$report" | grep -vE "^ |$of_types|$known" >&2; then
    echo "$1 is the files of tools/web, joined." >&2
    exit 1
fi

# The script is several files joined, and a second function of a name silently replaces the first.
twice=$(sed -n 's/^\(async \)\?function \([A-Za-z0-9_]*\).*/\2/p' "$1" | sort | uniq -d | xargs)
if [ -n "$twice" ]; then
    echo "$1: more than one function is named $twice. Rename one." >&2
    exit 1
fi
