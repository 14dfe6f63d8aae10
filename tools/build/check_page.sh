#!/bin/sh
# Checks the page's JavaScript with TypeScript's compiler: syntax, and names that are unknown,
# unused or declared twice. Usage: check_page.sh build/web/page.js
set -eu

# The page has no type annotations, so what is said of types means nothing.
of_types='error TS(2339|2345|2349|2362):'
# `cartty export` defines the first three. The last is newer than this compiler.
known="Cannot find name '(CART_ID|BLOCK_BYTES|JOINS|DecompressionStream)'"

status=0
report=$(tsc --allowJs --checkJs --noEmit --noUnusedLocals --skipLibCheck --target es2022 "$1") || status=$?
if [ $status -gt 2 ] || printf '%s' "$report" | grep -vE "^ |$of_types|$known" >&2; then
    echo "$1 is the files of tools/web, joined." >&2
    exit 1
fi
